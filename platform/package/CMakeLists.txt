# What other projects link, and how they find it.

# stereoshim::gl takes the place of the GL library.
add_library(stereoshim_gl INTERFACE)
add_library(stereoshim::gl ALIAS stereoshim_gl)
set_target_properties(stereoshim_gl PROPERTIES EXPORT_NAME gl)
install(TARGETS stereoshim_gl EXPORT stereoshim)

# The word size is in the folder's name, so that one prefix can hold both.
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/stereoshim-${STEREOSHIM_BITS})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(stereoshim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT stereoshim NAMESPACE stereoshim:: FILE stereoshim-targets.cmake
        DESTINATION ${cmake_folder})
install(FILES stereoshim-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/stereoshim-config-version.cmake
        DESTINATION ${cmake_folder})

if(WIN32)
    target_link_libraries(stereoshim_gl INTERFACE opengl32 gdi32)
    include(copy_dlls.cmake)
    _stereoshim_copy_beside_users_of(stereoshim::gl $<TARGET_FILE:stereoshim_proxy>)
    _stereoshim_copy_beside_users_of(stereoshim::stereoshim $<TARGET_FILE:stereoshim_api>)
    install(FILES copy_dlls.cmake DESTINATION ${cmake_folder})
else()
    target_link_libraries(stereoshim_gl INTERFACE stereoshim_preload GL)
    target_include_directories(stereoshim_gl INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/platform/x11/irix>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/stereoshim/irix>)
    # As an option they come before every library, and stay even if only those call GL.
    set(file $<TARGET_FILE:$<TARGET_NAME:stereoshim_preload>>)
    target_link_options(stereoshim_gl INTERFACE
        "SHELL:-Wl,--push-state,--no-as-needed \"${file}\" -lGL -Wl,--pop-state")

    # Each finds the prefix from its own place, so the tree can be moved.
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
               OUTPUT_VARIABLE prefix_from_here)
    foreach(name IN ITEMS stereoshim stereoshim-gl)
        configure_file(${name}.pc.in ${name}.pc @ONLY)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc
                DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    endforeach()
endif()
