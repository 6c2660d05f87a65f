# What other projects link, how they find it, and the rest of an installation.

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
    _stereoshim_copy_beside_users_of(stereoshim::gl $<TARGET_FILE:stereoshim_proxy>
                                     $<TARGET_FILE:stereoshim_recorder>)
    _stereoshim_copy_beside_users_of(stereoshim::stereoshim $<TARGET_FILE:stereoshim_api>)
    install(FILES copy_dlls.cmake DESTINATION ${cmake_folder})
else()
    target_link_libraries(stereoshim_gl INTERFACE stereoshim_preload GL)
    target_include_directories(stereoshim_gl INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/platform/frontend/glx/irix>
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

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT stereoshim.1 stereoshim.bash
        COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/describe.py
                $<TARGET_FILE:stereoshim_cli> stereoshim.1 stereoshim.bash
        DEPENDS stereoshim_cli completion.bash.in describe.py stereoshim.1.in
        VERBATIM)
    add_custom_target(stereoshim_help ALL DEPENDS stereoshim.1 stereoshim.bash)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/stereoshim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/stereoshim.bash RENAME stereoshim
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
    install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/samples TYPE DOC PATTERN demo EXCLUDE PATTERN .* EXCLUDE)
    include(packages.cmake)
endif()
