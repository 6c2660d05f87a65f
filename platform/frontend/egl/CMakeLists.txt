target_sources(stereoshim_frontend PRIVATE
    context_hooks.cpp
    displays.cpp
    frame_hooks.cpp
    hidden_context.cpp)
