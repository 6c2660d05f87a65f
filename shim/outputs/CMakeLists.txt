target_sources(stereoshim_core PRIVATE
    anaglyph.cpp
    color_mixer.cpp
    compositor.cpp
    layout.cpp
    lens.cpp
    memory_compositor.cpp
    pane_shader.cpp
    placement.cpp
    presenter.cpp
    row_sampler.cpp
    view.cpp)
