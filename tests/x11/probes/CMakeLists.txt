# Small programs and libraries that reach GL by each route.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
include_directories(${PROJECT_SOURCE_DIR})
link_libraries(X11 ${CMAKE_DL_LIBS})

add_executable(linked_to_gl linked.cpp)
target_link_libraries(linked_to_gl PRIVATE GL)
add_executable(linked_to_glvnd linked.cpp)
target_link_libraries(linked_to_glvnd PRIVATE GLX OpenGL)

foreach(plugin IN ITEMS plugin plugin_sealed)
    add_library(${plugin} MODULE linked.cpp)
    target_compile_definitions(${plugin} PRIVATE PLUGIN)
    target_link_libraries(${plugin} PRIVATE GL)
endforeach()
target_link_options(plugin_sealed PRIVATE LINKER:-z,now LINKER:-z,relro)

add_executable(loading loading.cpp)
set_target_properties(loading PROPERTIES ENABLE_EXPORTS ON BUILD_RPATH $ORIGIN)
# A sanitizer's own dlopen would forget who called it.
target_compile_options(loading PRIVATE -fno-sanitize=all)
target_link_options(loading PRIVATE -fno-sanitize=all)

add_executable(relinked linked.cpp)
target_link_libraries(relinked PRIVATE stereoshim::gl)
add_executable(unusual unusual.cpp)
target_link_libraries(unusual PRIVATE GL)

# The tests of the 32-bit build use no more than these.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(scripted scripted.cpp)
target_link_libraries(scripted PRIVATE stereoshim::gl)
add_executable(animation animation.cpp)
target_link_libraries(animation PRIVATE GL)
add_executable(egl_program egl_program.cpp)
target_link_libraries(egl_program PRIVATE X11-xcb)
add_executable(linked_to_egl egl_program.cpp)
target_link_libraries(linked_to_egl PRIVATE -Wl,--no-as-needed X11-xcb EGL GLESv2)
add_executable(wayland_program wayland_program.cpp)
target_link_libraries(wayland_program PRIVATE EGL wayland-client wayland-egl)

add_library(flipping_driver MODULE flipping_driver.cpp)
target_link_libraries(flipping_driver PRIVATE GL)
add_library(fake_driver MODULE fake_driver.cpp)
add_library(counting_driver MODULE counting_driver.cpp)
target_compile_options(counting_driver PRIVATE -fno-sanitize=all)
add_library(remote_driver SHARED remote_driver.cpp)
set_target_properties(remote_driver PROPERTIES OUTPUT_NAME vglfaker LIBRARY_OUTPUT_DIRECTORY .)
target_link_libraries(remote_driver PRIVATE -Wl,--no-as-needed GL)
target_compile_options(remote_driver PRIVATE -fno-sanitize=all)
target_link_options(remote_driver PRIVATE -fno-sanitize=all)
add_library(stereo_driver MODULE stereo_driver.cpp)

# From Mesa 24.1 on, X servers load a stub that lists few visuals.
find_file(STEREOSHIM_MESAS_STUB_FOR_SERVERS libdril_dri.so PATHS /usr
          PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE}/dri lib64/dri lib/dri)
add_library(server_driver MODULE server_driver.cpp)
set_target_properties(server_driver PROPERTIES
    PREFIX "" OUTPUT_NAME swrast_dri LIBRARY_OUTPUT_DIRECTORY server-drivers)
target_compile_definitions(server_driver PRIVATE MESAS_STUB="${STEREOSHIM_MESAS_STUB_FOR_SERVERS}")
target_compile_options(server_driver PRIVATE -fno-sanitize=all)
target_link_options(server_driver PRIVATE -fno-sanitize=all)

add_custom_target(probes)
add_dependencies(probes linked_to_gl linked_to_glvnd plugin plugin_sealed loading fake_driver
                 stereo_driver flipping_driver relinked unusual egl_program linked_to_egl
                 wayland_program server_driver scripted animation counting_driver remote_driver)
