# Objects, because nothing in the library calls the entry points.
add_library(stereoshim_frontend OBJECT
    context_hooks.cpp
    format_hooks.cpp
    frame_hooks.cpp
    hidden_context.cpp
    pixel_formats.cpp
    process_exit.cpp
    stereo_windows.cpp)
stereoshim_generate(stereoshim_frontend hooks ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp
                    ${PROJECT_SOURCE_DIR}/shim/hooks/hooks.txt ${CMAKE_CURRENT_SOURCE_DIR}/hooks.txt)
target_link_libraries(stereoshim_frontend PUBLIC stereoshim_control stereoshim_hooks stereoshim_wsi)
