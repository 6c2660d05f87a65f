target_sources(stereoshim_core PRIVATE
    accumulation.cpp
    buffer_names.cpp
    buffer_store.cpp
    context.cpp
    default_framebuffer.cpp
    fan_out.cpp
    frames.cpp
    list_recorder.cpp
    list_table.cpp
    object_names.cpp
    pixel_format.cpp
    query_tally.cpp
    share_group.cpp
    stand_in.cpp
    workbench.cpp)
