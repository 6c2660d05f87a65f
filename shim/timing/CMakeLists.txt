add_library(stereoshim_timing STATIC
    field_clock.cpp
    field_schedule.cpp
    protocols.cpp)
target_link_libraries(stereoshim_timing PUBLIC stereoshim_support)
