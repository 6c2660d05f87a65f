add_library(stereoshim_host STATIC
    advice.cpp
    host_settings.cpp
    log.cpp)
target_link_libraries(stereoshim_host PUBLIC stereoshim_optics stereoshim_settings)
