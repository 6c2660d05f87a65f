# The C API: an ordinary library, which calls GL as the program does. Each platform adds to it.
add_library(stereoshim_api SHARED
    boundary.cpp
    cameras.cpp
    offscreen.cpp
    panorama_drawing.cpp
    panoramas.cpp
    pictures.cpp
    verdicts.cpp)
add_library(stereoshim::stereoshim ALIAS stereoshim_api)
set_target_properties(stereoshim_api PROPERTIES
    OUTPUT_NAME stereoshim
    EXPORT_NAME stereoshim
    DEFINE_SYMBOL STEREOSHIM_BUILDING_API)
target_include_directories(stereoshim_api PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shim/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(stereoshim_api PRIVATE
    stereoshim_decoding stereoshim_gl_calls stereoshim_layout stereoshim_optics stereoshim_verdict)
