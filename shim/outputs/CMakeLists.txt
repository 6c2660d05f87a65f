target_sources(stereoshim_core PRIVATE
    anaglyph.cpp
    compositor.cpp
    layout.cpp
    pane_shader.cpp
    placement.cpp
    presenter.cpp
    view.cpp)
