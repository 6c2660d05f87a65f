find_path(STEREOSHIM_PIXMAN_HEADERS pixman.h PATHS /usr/include PATH_SUFFIXES pixman-1 REQUIRED)

add_executable(stereoshim_desktop
    code_strips.cpp
    desktop_eyes.cpp
    drawn_cursor.cpp
    laid_out_monitor.cpp
    main.cpp
    pixmap_reader.cpp
    programs.cpp
    window_stack.cpp)
target_include_directories(stereoshim_desktop SYSTEM PRIVATE ${STEREOSHIM_PIXMAN_HEADERS})
target_link_libraries(stereoshim_desktop PRIVATE
    stereoshim_devices stereoshim_os stereoshim_wsi
    pixman-1 xcb xcb-composite xcb-damage xcb-shape xcb-shm xcb-xfixes xcb-xinput)
set_target_properties(stereoshim_desktop PROPERTIES
    OUTPUT_NAME stereoshim-desktop
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES})
add_dependencies(stereoshim_cli stereoshim_desktop)
install(TARGETS stereoshim_desktop DESTINATION ${STEREOSHIM_LIBRARIES})
