add_library(stereoshim_images STATIC
    gl_composer.cpp
    hidden_context.cpp
    image_ops.cpp
    image_pool.cpp
    image_rows.cpp
    object_names.cpp
    pane_shader.cpp
    pixel_format.cpp
    programs_image.cpp
    share_group.cpp)
target_link_libraries(stereoshim_images PUBLIC stereoshim_gl_calls stereoshim_layout)
