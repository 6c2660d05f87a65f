# Layouts in memory. They need no GL, so the C API links them too.
add_library(stereoshim_layouts STATIC
    anaglyph.cpp
    color_mixer.cpp
    layout.cpp
    lens.cpp
    memory_compositor.cpp
    placement.cpp
    row_sampler.cpp)
target_link_libraries(stereoshim_layouts PUBLIC stereoshim_settings)

target_sources(stereoshim_core PRIVATE
    compositor.cpp
    pane_shader.cpp
    presenter.cpp
    view.cpp)
