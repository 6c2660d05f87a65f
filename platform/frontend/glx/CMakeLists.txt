target_sources(stereoshim_frontend PRIVATE
    attribute_lists.cpp
    config_hooks.cpp
    context_hooks.cpp
    displays.cpp
    drawables.cpp
    formats.cpp
    frame_hooks.cpp
    hidden_context.cpp
    offscreen.cpp
    screens.cpp
    sgi_calls.cpp
    stereo_configs.cpp
    stereo_visuals.cpp)
install(DIRECTORY irix DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/stereoshim)
