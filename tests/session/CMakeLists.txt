target_sources(stereoshim_tests PRIVATE session_test.cpp)
