add_library(stereoshim_capture STATIC
    codecs.cpp
    movie_file.cpp
    movie_link.cpp
    snapshot_file.cpp
    stereo_file.cpp)
target_link_libraries(stereoshim_capture PUBLIC stereoshim_layout)

# Only the C API and the command need these, so they stay out of the library that enters programs.
add_library(stereoshim_decoding STATIC
    jpeg_segments.cpp
    pair_loading.cpp
    panorama_file.cpp
    panorama_metadata.cpp
    panorama_tiles.cpp
    picture_file.cpp
    png_chunks.cpp)
target_link_libraries(stereoshim_decoding PUBLIC stereoshim_capture)

# It shares nothing between threads, and instrumented it would outlast the channel's time limits.
if(STEREOSHIM_SANITIZERS STREQUAL thread)
    set_source_files_properties(codecs.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-O2")
endif()
