add_library(stereoshim_wsi STATIC
    connection.cpp
    desktop.cpp
    desktop_link.cpp
    font_glyphs.cpp
    gl_output.cpp
    hidden_pointer.cpp
    key_grabs.cpp
    libraries.cpp
    mark_pixmaps.cpp
    monitors.cpp
    neighbours.cpp
    own_window.cpp
    pixel_output.cpp
    program_window.cpp
    refreshes.cpp
    visuals.cpp
    window_watch.cpp
    xlib_internals.cpp)
set_source_files_properties(xlib_internals.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(stereoshim_wsi PUBLIC stereoshim_present)
