# For the C API and the command. It stays out of the library that enters programs.
add_library(stereoshim_verdict STATIC
    evidence.cpp
    inspection.cpp
    unshared.cpp)
target_link_libraries(stereoshim_verdict PUBLIC stereoshim_decoding stereoshim_disparity stereoshim_layout)
if(STEREOSHIM_SANITIZERS)
    target_compile_options(stereoshim_verdict PRIVATE -O2)
endif()
