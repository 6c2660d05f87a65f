find_package(GTest REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS GLX)
find_package(X11 REQUIRED)
find_library(STEREOSHIM_RAPIDCHECK rapidcheck REQUIRED)
set(tests_share_a_screen OFF)

add_subdirectory(x11/probes)
add_dependencies(stereoshim_tests probes)

target_sources(stereoshim_tests PRIVATE
    cli/check_test.cpp
    cli/commands_test.cpp
    cli/launcher_test.cpp
    cli/movies_test.cpp
    cli/pictures_test.cpp
    cli/setup_test.cpp
    cli/short_form_test.cpp
    present/layout_test.cpp
    present/row_kernels_test.cpp
    support/main_posix.cpp
    support/servers.cpp
    support/shell.cpp
    support/x11.cpp
    x11/composing_test.cpp
    x11/desktop_test.cpp
    x11/displays_test.cpp
    x11/drivers_test.cpp
    x11/egl_test.cpp
    x11/flipping_test.cpp
    x11/gpu_path_test.cpp
    x11/guest_test.cpp
    x11/keys_test.cpp
    x11/loading_test.cpp
    x11/remote_test.cpp
    x11/running_sample.cpp
    x11/servers_test.cpp
    x11/sgi_test.cpp
    x11/stress_test.cpp
    x11/toolkits_test.cpp
    x11/user.cpp
    x11/visuals_test.cpp
    x11/windows_test.cpp
    x11/xlib_drawing_test.cpp)
target_link_libraries(stereoshim_tests PRIVATE ${STEREOSHIM_RAPIDCHECK} OpenGL::GLX X11::X11 X11::Xtst)
target_compile_definitions(stereoshim_tests PRIVATE
    PROBES="$<TARGET_FILE_DIR:loading>"
    SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    BUILD_DIR="${PROJECT_BINARY_DIR}"
    CMAKE="${CMAKE_COMMAND}")
if(STEREOSHIM_MESAS_STUB_FOR_SERVERS)
    target_compile_definitions(stereoshim_tests PRIVATE SERVER_DRIVERS="$<TARGET_FILE_DIR:server_driver>")
endif()
