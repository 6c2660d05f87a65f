add_library(stereoshim_wsi STATIC
    desktop.cpp
    hotkeys.cpp
    monitors.cpp
    overlay.cpp
    refreshes.cpp
    system_gl.cpp
    window_surface.cpp
    window_watch.cpp)
target_link_libraries(stereoshim_wsi PUBLIC stereoshim_present)
