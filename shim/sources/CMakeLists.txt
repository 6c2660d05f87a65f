target_sources(stereoshim_core PRIVATE
    choice.cpp
    comfort.cpp
    depth_probe.cpp
    draw_state.cpp
    mono_source.cpp
    packed.cpp
    passes.cpp
    projection.cpp
    reprojection.cpp
    review.cpp
    role.cpp
    scene.cpp
    survey.cpp
    warp.cpp)
