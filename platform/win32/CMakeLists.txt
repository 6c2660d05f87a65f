set(folder ${STEREOSHIM_NATIVE_LIBRARIES})

add_library(stereoshim_process OBJECT channel.cpp process.cpp)
target_link_libraries(stereoshim_process PUBLIC stereoshim_settings)

add_subdirectory(desktop)

add_library(stereoshim_proxy MODULE
    context_hooks.cpp
    format_hooks.cpp
    frame_hooks.cpp
    hidden_context.cpp
    pixel_formats.cpp
    process_exit.cpp
    registry.cpp
    system_gl.cpp)
set(hook_lists ${PROJECT_SOURCE_DIR}/shim/hooks/hooks.txt ${CMAKE_CURRENT_SOURCE_DIR}/hooks.txt)
stereoshim_generate(stereoshim_proxy hooks ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp ${hook_lists})
stereoshim_generate(stereoshim_proxy exports ${CMAKE_CURRENT_BINARY_DIR}/opengl32.def ${hook_lists})
set_target_properties(stereoshim_proxy PROPERTIES
    PREFIX "" OUTPUT_NAME opengl32 EXPORT_NAME proxy
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
target_link_libraries(stereoshim_proxy PRIVATE stereoshim_desktop stereoshim_process)

add_executable(stereoshim_inject inject.cpp)
set_target_properties(stereoshim_inject PROPERTIES
    OUTPUT_NAME stereoshim-inject RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
target_link_libraries(stereoshim_inject PRIVATE stereoshim_process)

install(TARGETS stereoshim_proxy EXPORT stereoshim DESTINATION ${folder})
install(TARGETS stereoshim_inject DESTINATION ${folder})
