add_library(stereoshim_present STATIC
    canvas.cpp
    desktop_member.cpp
    emitter.cpp
    field_flipper.cpp
    gl_canvas.cpp
    lent_picture.cpp
    movie.cpp
    output_plan.cpp
    pair_feed.cpp
    pair_pixels.cpp
    pointer_follower.cpp
    presenter.cpp
    presenter_loop.cpp
    reader_thread.cpp
    recording.cpp
    snapshot_sink.cpp
    usb_port.cpp
    view.cpp
    view_set.cpp
    window_marks.cpp
    window_sink.cpp
    window_surfaces.cpp)
target_link_libraries(stereoshim_present PUBLIC stereoshim_capture stereoshim_host stereoshim_tracking)
set_source_files_properties(usb_port.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
