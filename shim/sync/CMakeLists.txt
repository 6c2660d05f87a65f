target_sources(stereoshim_core PRIVATE
    emitter.cpp
    field_clock.cpp
    field_schedule.cpp
    protocols.cpp
    sync_codes.cpp
    usb_port.cpp)
