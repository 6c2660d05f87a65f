target_sources(stereoshim_tests PRIVATE
    live_test.cpp
    tuning_test.cpp)
