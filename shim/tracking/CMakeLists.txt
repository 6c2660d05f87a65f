add_library(stereoshim_tracking STATIC
    context.cpp
    list_recorder.cpp
    list_table.cpp
    query_tally.cpp
    rewind.cpp
    shader_table.cpp
    shader_writes.cpp)
target_link_libraries(stereoshim_tracking PUBLIC stereoshim_images)
