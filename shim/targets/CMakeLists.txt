add_library(stereoshim_targets STATIC
    accumulation.cpp
    attachments.cpp
    buffer_names.cpp
    buffer_store.cpp
    default_framebuffer.cpp
    draw_batch.cpp
    eye_atlas.cpp
    fan_out.cpp
    program_framebuffer.cpp
    stand_in.cpp)
target_link_libraries(stereoshim_targets PUBLIC stereoshim_host stereoshim_tracking)
