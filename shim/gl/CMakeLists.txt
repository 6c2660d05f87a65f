# Calling GL with care for the program's state. The C API links it too.
add_library(stereoshim_gl_calls STATIC
    capabilities.cpp
    state.cpp)
stereoshim_generate(stereoshim_gl_calls api ${generated}/shim/gl/api.hpp)
target_link_libraries(stereoshim_gl_calls PUBLIC stereoshim_settings)
