add_library(stereoshim_session STATIC
    dispatcher.cpp
    eye_clears.cpp
    eye_copies.cpp
    eye_uploads.cpp
    frames.cpp
    host_sessions.cpp
    offscreen_targets.cpp
    session.cpp
    split_screen.cpp
    stereo_drawable.cpp)
target_link_libraries(stereoshim_session PUBLIC stereoshim_present stereoshim_sources)
