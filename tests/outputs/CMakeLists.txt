target_sources(stereoshim_tests PRIVATE
    outputs_test.cpp
    presenter_test.cpp)
