# What other projects link.

# stereoshim::gl takes the place of the GL library.
add_library(stereoshim_gl INTERFACE)
add_library(stereoshim::gl ALIAS stereoshim_gl)
if(WIN32)
    target_link_libraries(stereoshim_gl INTERFACE opengl32 gdi32)
    include(copy_dlls.cmake)
    _stereoshim_copy_beside_users_of(stereoshim::gl $<TARGET_FILE:stereoshim_proxy>)
else()
    target_link_libraries(stereoshim_gl INTERFACE stereoshim_preload GL)
    # As an option it comes before every library, and stays even if only they call GL.
    set(file $<TARGET_FILE:$<TARGET_NAME:stereoshim_preload>>)
    target_link_options(stereoshim_gl INTERFACE
        "SHELL:-Wl,--push-state,--no-as-needed \"${file}\" -Wl,--pop-state")
endif()
