# The test card is a quad-buffer program like any other.
add_executable(stereoshim_card card.cpp main.cpp self_test.cpp)
target_link_libraries(stereoshim_card PRIVATE stereoshim_layout stereoshim_os stereoshim_requests)
if(WIN32)
    target_sources(stereoshim_card PRIVATE window_win32.cpp)
    target_link_libraries(stereoshim_card PRIVATE opengl32 gdi32)
else()
    target_sources(stereoshim_card PRIVATE window_x11.cpp)
    target_link_libraries(stereoshim_card PRIVATE GL X11)
endif()
set_target_properties(stereoshim_card PROPERTIES
    OUTPUT_NAME stereoshim-card
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES})
add_dependencies(stereoshim_cli stereoshim_card)
install(TARGETS stereoshim_card DESTINATION ${STEREOSHIM_LIBRARIES})
