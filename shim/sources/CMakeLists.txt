add_library(stereoshim_sources STATIC
    choice.cpp
    depth_capture.cpp
    depth_probe.cpp
    draw_state.cpp
    eye_camera.cpp
    interlaced.cpp
    mono_source.cpp
    packed.cpp
    parallax_check.cpp
    passes.cpp
    picture.cpp
    primitive_run.cpp
    reprojection.cpp
    rewarp.cpp
    role.cpp
    scene.cpp
    shader_warp.cpp
    span.cpp
    vertex_probe.cpp
    views.cpp
    warp.cpp)
target_link_libraries(stereoshim_sources PUBLIC stereoshim_optics stereoshim_targets)
