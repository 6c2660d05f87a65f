find_package(CLI11 REQUIRED)

add_executable(stereoshim_cli command_line.cpp launch_posix.cpp main.cpp)
set_target_properties(stereoshim_cli PROPERTIES
    OUTPUT_NAME stereoshim
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
target_link_libraries(stereoshim_cli PRIVATE stereoshim_process CLI11::CLI11)
add_dependencies(stereoshim_cli stereoshim_preload)

cmake_path(RELATIVE_PATH STEREOSHIM_LIBRARY_DIR BASE_DIRECTORY ${CMAKE_INSTALL_BINDIR}
           OUTPUT_VARIABLE library_dir_from_bin)
target_compile_definitions(stereoshim_cli PRIVATE
    STEREOSHIM_VERSION="${PROJECT_VERSION}"
    STEREOSHIM_LIBRARY_FROM_BIN="${library_dir_from_bin}/$<TARGET_FILE_NAME:stereoshim_preload>")

install(TARGETS stereoshim_cli)
