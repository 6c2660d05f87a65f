if(WIN32)
    set(folder ${STEREOSHIM_NATIVE_LIBRARIES})
    target_sources(stereoshim_api PRIVATE wgl.cpp)
    target_link_libraries(stereoshim_api PRIVATE opengl32)
    target_link_options(stereoshim_api PRIVATE $<$<CXX_COMPILER_ID:GNU>:-static>)
    set_target_properties(stereoshim_api PROPERTIES PREFIX "")
else()
    set(folder ${CMAKE_INSTALL_LIBDIR})
    target_sources(stereoshim_api PRIVATE egl.cpp egl_display.cpp)
    target_link_libraries(stereoshim_api PRIVATE stereoshim_host stereoshim_os)
    target_link_options(stereoshim_api PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,defs)
    set_target_properties(stereoshim_api PROPERTIES SOVERSION 1)
endif()
# The system's headers bring macros that the portable sources must not meet.
set_source_files_properties(egl.cpp egl_display.cpp wgl.cpp TARGET_DIRECTORY stereoshim_api
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

install(TARGETS stereoshim_api EXPORT stereoshim DESTINATION ${folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/shim/include/ TYPE INCLUDE)
