enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_UNITY_BUILD OFF)

if(WIN32)
    add_library(sample_window STATIC common/window_win32.c)
    target_link_libraries(sample_window PUBLIC stereoshim::gl glu32)
else()
    add_library(sample_window STATIC common/window_x11.c)
    target_link_libraries(sample_window PUBLIC stereoshim::gl GLU X11 m)
endif()

# A header for each molecule that is built in.
foreach(name IN ITEMS caffeine)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS molecule/${name}.xyz)
    file(READ molecule/${name}.xyz text)
    string(REGEX REPLACE "\r?\n" "\\\\n" text "${text}")
    file(CONFIGURE OUTPUT ${name}.h CONTENT "static const char @name@[] = \"@text@\";\n" @ONLY)
endforeach()

add_library(sample_molecules STATIC molecule/model.c molecule/reader.c)
target_include_directories(sample_molecules PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sample_molecules PUBLIC sample_window)

add_executable(molecule molecule/main.c)
target_link_libraries(molecule PRIVATE sample_molecules)
