# stereoshim::gl          takes the place of the GL library, and gives the program quad buffers
# stereoshim::stereoshim  the C API
include("${CMAKE_CURRENT_LIST_DIR}/stereoshim-targets.cmake")

if(WIN32)
    include("${CMAKE_CURRENT_LIST_DIR}/copy_dlls.cmake")
    # By their paths, since imported targets are not seen in the folders above.
    get_target_property(_stereoshim_dll stereoshim::proxy LOCATION)
    get_target_property(_stereoshim_recorder stereoshim::recorder LOCATION)
    _stereoshim_copy_beside_users_of(stereoshim::gl "${_stereoshim_dll}" "${_stereoshim_recorder}")
    get_target_property(_stereoshim_dll stereoshim::stereoshim LOCATION)
    _stereoshim_copy_beside_users_of(stereoshim::stereoshim "${_stereoshim_dll}")
    unset(_stereoshim_dll)
    unset(_stereoshim_recorder)
endif()
