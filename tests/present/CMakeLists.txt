target_sources(stereoshim_tests PRIVATE
    equipment_test.cpp
    outputs_test.cpp
    presenter_test.cpp)
