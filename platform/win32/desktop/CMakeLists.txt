# The window system as the presenter sees it.
add_library(stereoshim_desktop STATIC
    desktop.cpp
    devices.cpp
    hotkeys.cpp
    monitors.cpp
    overlay.cpp
    refreshes.cpp
    window_surface.cpp
    window_watch.cpp)
target_link_libraries(stereoshim_desktop PUBLIC stereoshim_core)
