# The name stereoshim_gl is that of the public target which programs link.
add_library(stereoshim_gl_calls STATIC
    capabilities.cpp
    plain_drawing.cpp
    shaders.cpp
    state.cpp)
target_link_libraries(stereoshim_gl_calls PUBLIC stereoshim_support)
stereoshim_generate(stereoshim_gl_calls api ${generated}/shim/gl/api.hpp)
