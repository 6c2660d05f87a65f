add_library(stereoshim_layout STATIC
    anaglyph.cpp
    color_mixer.cpp
    layout.cpp
    lens.cpp
    lettering.cpp
    memory_composer.cpp
    placement.cpp
    row_kernels.cpp
    row_sampler.cpp
    smoother.cpp
    sprites.cpp
    still.cpp
    sync_codes.cpp)
target_link_libraries(stereoshim_layout PUBLIC stereoshim_settings stereoshim_timing)
