# Layouts in memory. They need no GL, so the C API links them too.
add_library(stereoshim_layouts STATIC
    anaglyph.cpp
    color_mixer.cpp
    layout.cpp
    lens.cpp
    memory_compositor.cpp
    placement.cpp
    row_sampler.cpp
    ../optics/disparity.cpp)
target_include_directories(stereoshim_layouts PUBLIC ${PROJECT_SOURCE_DIR}/shim/include)
target_link_libraries(stereoshim_layouts PUBLIC stereoshim_settings)

target_sources(stereoshim_core PRIVATE
    canvas.cpp
    compositor.cpp
    frame_tally.cpp
    held_pair.cpp
    lettering.cpp
    painter.cpp
    pane_shader.cpp
    pointer_follower.cpp
    presenter.cpp
    rig.cpp
    sprites.cpp
    stage.cpp
    staging.cpp
    view.cpp)
