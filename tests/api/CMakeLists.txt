target_sources(stereoshim_tests PRIVATE
    cameras_test.cpp
    matchers_test.cpp
    offscreen_test.cpp
    panoramas_test.cpp
    pictures_test.cpp
    random_scenes.cpp
    verdicts_test.cpp)
target_link_libraries(stereoshim_tests PRIVATE stereoshim::stereoshim)
if(STEREOSHIM_SANITIZERS OR WIN32)
    target_compile_definitions(stereoshim_tests PRIVATE SEEDS_OF_EACH_STYLE=2)
else()
    target_compile_definitions(stereoshim_tests PRIVATE SEEDS_OF_EACH_STYLE=20)
endif()
