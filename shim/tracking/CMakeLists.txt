add_library(stereoshim_tracking STATIC
    context.cpp
    known_state.cpp
    list_recorder.cpp
    list_table.cpp
    query_tally.cpp
    rewind.cpp
    sampled_twins.cpp
    shader_table.cpp
    shader_text.cpp
    shader_writes.cpp
    shifted_program.cpp
    twin_table.cpp
    uniforms.cpp)
target_link_libraries(stereoshim_tracking PUBLIC stereoshim_images)
