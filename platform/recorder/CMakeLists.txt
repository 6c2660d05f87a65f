add_executable(stereoshim_recorder encoder.cpp frame_pump.cpp main.cpp movie_frame.cpp)
target_link_libraries(stereoshim_recorder PRIVATE stereoshim_capture stereoshim_os stereoshim_tool)
add_dependencies(stereoshim_cli stereoshim_recorder)

if(WIN32)  # It lies beside opengl32.dll, and is copied along with that.
    set(folder ${STEREOSHIM_NATIVE_LIBRARIES})
    install(TARGETS stereoshim_recorder EXPORT stereoshim DESTINATION ${folder})
else()
    set(folder ${STEREOSHIM_LIBRARIES})
    install(TARGETS stereoshim_recorder DESTINATION ${folder})
endif()
set_target_properties(stereoshim_recorder PROPERTIES
    OUTPUT_NAME stereoshim-recorder
    EXPORT_NAME recorder
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
