target_sources(stereoshim_tests PRIVATE samples_test.cpp)
target_link_libraries(stereoshim_tests PRIVATE sample_reader)
target_compile_definitions(stereoshim_tests PRIVATE SAMPLES="$<TARGET_FILE_DIR:molecule>")
add_dependencies(stereoshim_tests molecule panorama split-screen tquad)
