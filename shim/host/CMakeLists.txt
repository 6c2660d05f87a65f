target_sources(stereoshim_core PRIVATE
    advice.cpp
    host_settings.cpp
    log.cpp)
