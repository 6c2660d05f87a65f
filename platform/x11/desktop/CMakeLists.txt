# The window system as the presenter sees it.
add_library(stereoshim_desktop STATIC
    desktop.cpp
    devices.cpp
    key_grabs.cpp
    monitors.cpp
    own_window.cpp
    program_window.cpp
    refreshes.cpp
    shared_memory_sink.cpp
    window_surface.cpp)
target_link_libraries(stereoshim_desktop PUBLIC stereoshim_core)
