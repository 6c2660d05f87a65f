# Objects, because nothing in the library calls the entry points.
add_library(stereoshim_frontend OBJECT
    attribute_lists.cpp
    config_hooks.cpp
    context_hooks.cpp
    displays.cpp
    drawables.cpp
    formats.cpp
    frame_hooks.cpp
    hidden_context.cpp
    loader.cpp
    process_exit.cpp
    screens.cpp
    sgi_calls.cpp
    stereo_configs.cpp
    stereo_visuals.cpp
    stereo_window.cpp)
stereoshim_generate(stereoshim_frontend hooks ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp
                    ${PROJECT_SOURCE_DIR}/shim/hooks/hooks.txt ${CMAKE_CURRENT_SOURCE_DIR}/hooks.txt)
target_link_libraries(stereoshim_frontend PUBLIC stereoshim_control stereoshim_hooks stereoshim_wsi)

install(DIRECTORY irix DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/stereoshim)
