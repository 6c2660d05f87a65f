# Picture files. It needs no GL, so the launcher can link it too.
add_library(stereoshim_capture STATIC
    codecs.cpp
    stereo_file.cpp)
target_link_libraries(stereoshim_capture PUBLIC stereoshim_settings)
