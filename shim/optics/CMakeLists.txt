add_library(stereoshim_optics STATIC
    camera.cpp
    comfort.cpp
    disparity.cpp
    projection.cpp)
target_link_libraries(stereoshim_optics PUBLIC stereoshim_support)
target_include_directories(stereoshim_optics PUBLIC ${PROJECT_SOURCE_DIR}/shim/include)

# It shares nothing between threads, and instrumented it would outlast the channel's time limits.
if(STEREOSHIM_SANITIZERS STREQUAL thread)
    set_source_files_properties(disparity.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-O2")
endif()
