add_library(stereoshim_optics STATIC
    camera.cpp
    comfort.cpp
    eye_areas.cpp
    projection.cpp)
target_link_libraries(stereoshim_optics PUBLIC stereoshim_support)
target_include_directories(stereoshim_optics PUBLIC ${PROJECT_SOURCE_DIR}/shim/include)

add_library(stereoshim_disparity STATIC
    contours.cpp
    disparity.cpp
    edge_matching.cpp
    landmarks.cpp
    patches.cpp)
target_link_libraries(stereoshim_disparity PUBLIC stereoshim_support)
# Instrumented, the search would outlast the channel's time limits.
if(STEREOSHIM_SANITIZERS)
    target_compile_options(stereoshim_disparity PRIVATE -O2 -fno-sanitize=thread,undefined)
endif()
