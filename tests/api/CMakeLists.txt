target_sources(stereoshim_tests PRIVATE
    cameras_test.cpp
    matchers_test.cpp
    offscreen_test.cpp
    panoramas_test.cpp
    pictures_test.cpp)
target_link_libraries(stereoshim_tests PRIVATE stereoshim::stereoshim)
