# The test card is a quad-buffer program like any other, and opens its window as the samples do.
enable_language(C)
add_executable(stereoshim_card card.cpp ${PROJECT_SOURCE_DIR}/shim/outputs/lettering.cpp)
target_link_libraries(stereoshim_card PRIVATE stereoshim_process)
if(WIN32)
    target_sources(stereoshim_card PRIVATE ${PROJECT_SOURCE_DIR}/samples/common/window_win32.c)
    target_link_libraries(stereoshim_card PRIVATE opengl32 gdi32)
else()
    target_sources(stereoshim_card PRIVATE ${PROJECT_SOURCE_DIR}/samples/common/window_x11.c)
    target_link_libraries(stereoshim_card PRIVATE GL X11)
endif()
set_target_properties(stereoshim_card PROPERTIES
    OUTPUT_NAME stereoshim-card
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES})
add_dependencies(stereoshim_cli stereoshim_card)
install(TARGETS stereoshim_card DESTINATION ${STEREOSHIM_LIBRARIES})
