find_package(GTest REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS GLX OpenGL)
find_package(X11 REQUIRED)
find_library(STEREOSHIM_RAPIDCHECK rapidcheck REQUIRED)

add_subdirectory(x11/probes)

add_executable(stereoshim_tests
    buffers/contexts_test.cpp
    buffers/lists_test.cpp
    buffers/names_test.cpp
    buffers/pixels_test.cpp
    buffers/selection_test.cpp
    buffers/shaders_test.cpp
    cli/launcher_test.cpp
    outputs/layout_test.cpp
    outputs/outputs_test.cpp
    outputs/presenter_test.cpp
    settings/settings_test.cpp
    support/main_posix.cpp
    support/on_screen.cpp
    support/shell.cpp
    support/x11.cpp
    x11/loading_test.cpp
    x11/visuals_test.cpp
    x11/windows_test.cpp)
target_link_libraries(stereoshim_tests PRIVATE
    stereoshim_core GTest::gmock ${STEREOSHIM_RAPIDCHECK} OpenGL::GLX X11::X11)
target_compile_options(stereoshim_tests PRIVATE -O0)  # It halves the time to build them.
target_compile_definitions(stereoshim_tests PRIVATE
    LAUNCHER="$<TARGET_FILE:stereoshim_cli>"
    PROBES="$<TARGET_FILE_DIR:loading>"
    SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    BUILD_DIR="${PROJECT_BINARY_DIR}"
    CMAKE="${CMAKE_COMMAND}")
add_dependencies(stereoshim_tests stereoshim_cli probes)

include(GoogleTest)
gtest_discover_tests(stereoshim_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
