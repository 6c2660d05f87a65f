target_sources(stereoshim_tests PRIVATE
    codes_test.cpp
    emitter_test.cpp
    fields_test.cpp)
