target_sources(stereoshim_tests PRIVATE
    packed_test.cpp)
