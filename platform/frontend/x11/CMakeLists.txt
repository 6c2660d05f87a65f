# What GLX and EGL have in common. Objects, because nothing in the library calls the entry points.
add_library(stereoshim_frontend OBJECT
    loader.cpp
    mark_layer.cpp
    presenters.cpp
    process_exit.cpp
    stereo_window.cpp
    virtualgl.cpp
    xlib_drawing.cpp)
stereoshim_generate(stereoshim_frontend hooks ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp
                    ${PROJECT_SOURCE_DIR}/shim/hooks/hooks.txt
                    ${CMAKE_CURRENT_SOURCE_DIR}/hooks.txt
                    ${PROJECT_SOURCE_DIR}/platform/frontend/glx/hooks.txt
                    ${PROJECT_SOURCE_DIR}/platform/frontend/egl/hooks.txt)
target_link_libraries(stereoshim_frontend PUBLIC stereoshim_control stereoshim_hooks stereoshim_wsi)
