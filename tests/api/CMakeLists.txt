target_sources(stereoshim_tests PRIVATE
    cameras_test.cpp
    matchers_test.cpp
    offscreen_test.cpp
    panoramas_test.cpp
    pictures_test.cpp
    random_scenes.cpp
    verdicts_test.cpp)
target_link_libraries(stereoshim_tests PRIVATE stereoshim::stereoshim)
target_compile_definitions(stereoshim_tests PRIVATE
    JUDGES_ALL_SCENES=$<NOT:$<OR:$<BOOL:${STEREOSHIM_SANITIZERS}>,$<BOOL:${WIN32}>>>)
