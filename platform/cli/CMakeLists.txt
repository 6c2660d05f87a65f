add_executable(stereoshim_cli check.cpp command_line.cpp convert.cpp ctl.cpp doctor.cpp main.cpp
               profiles.cpp run.cpp wayland.cpp watch.cpp)
set_target_properties(stereoshim_cli PROPERTIES
    OUTPUT_NAME stereoshim
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
target_link_libraries(stereoshim_cli PRIVATE stereoshim_os stereoshim_requests stereoshim_tool stereoshim_verdict)
if(WIN32)
    target_sources(stereoshim_cli PRIVATE desktop_win32.cpp launch_win32.cpp shortcut_win32.cpp)
    target_link_libraries(stereoshim_cli PRIVATE ole32 uuid)
    add_dependencies(stereoshim_cli stereoshim_proxy stereoshim_inject)
else()
    target_sources(stereoshim_cli PRIVATE child_posix.cpp desktop_posix.cpp launch_posix.cpp orphan_posix.cpp
                                          preload_list.cpp shortcut_posix.cpp)
    add_dependencies(stereoshim_cli stereoshim_preload)
endif()

cmake_path(RELATIVE_PATH STEREOSHIM_LIBRARIES BASE_DIRECTORY ${CMAKE_INSTALL_BINDIR}
           OUTPUT_VARIABLE libraries_from_bin)
target_compile_definitions(stereoshim_cli PRIVATE
    STEREOSHIM_VERSION="${PROJECT_VERSION}"
    STEREOSHIM_LIBRARIES_FROM_BIN="${libraries_from_bin}")

configure_file(profiles.toml ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES}/profiles.toml COPYONLY)
install(FILES profiles.toml DESTINATION ${STEREOSHIM_LIBRARIES})
install(TARGETS stereoshim_cli)
