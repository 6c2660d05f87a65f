add_library(stereoshim_process OBJECT channel.cpp process.cpp)
target_link_libraries(stereoshim_process PUBLIC stereoshim_settings)

add_subdirectory(desktop)

add_library(stereoshim_preload SHARED
    attribute_lists.cpp
    config_hooks.cpp
    context_hooks.cpp
    deep_binding.cpp
    dlsym.cpp
    formats.cpp
    frame_hooks.cpp
    hidden_context.cpp
    loader.cpp
    process_exit.cpp
    registry.cpp
    server.cpp
    sgi_calls.cpp
    sgi_window.cpp
    stereo_configs.cpp
    stereo_drawable.cpp
    stereo_visuals.cpp
    xlib_internals.cpp)
stereoshim_generate(stereoshim_preload hooks ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp
                    ${PROJECT_SOURCE_DIR}/shim/hooks/hooks.txt ${CMAKE_CURRENT_SOURCE_DIR}/hooks.txt)

# These run before a sanitizer has started. Inlining keeps them from instrumented copies of templates.
set_source_files_properties(dlsym.cpp deep_binding.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O2")
set_source_files_properties(xlib_internals.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(folder ${STEREOSHIM_NATIVE_LIBRARIES})
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(stereoshim_preload PROPERTIES
    OUTPUT_NAME stereoshim-preload
    EXPORT_NAME preload
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
    LINK_DEPENDS ${exports})
target_link_libraries(stereoshim_preload PRIVATE stereoshim_desktop stereoshim_process ${CMAKE_DL_LIBS})
target_link_options(stereoshim_preload PRIVATE
    LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions LINKER:-z,defs LINKER:-z,nodelete)
if(NOT STEREOSHIM_SANITIZERS)
    target_link_options(stereoshim_preload PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()

install(TARGETS stereoshim_preload EXPORT stereoshim DESTINATION ${folder} COMPONENT preload)
install(DIRECTORY irix DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/stereoshim)
install(FILES 60-stereoshim.rules DESTINATION lib/udev/rules.d)
