# The window system as the presenter sees it.
add_library(stereoshim_desktop STATIC
    desktop.cpp
    monitors.cpp
    window_surface.cpp)
target_link_libraries(stereoshim_desktop PUBLIC stereoshim_core)
