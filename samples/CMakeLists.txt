enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_UNITY_BUILD OFF)

if(WIN32)
    add_library(sample_window STATIC common/usage.c common/window_win32.c)
    target_link_libraries(sample_window PUBLIC stereoshim::gl glu32)
else()
    add_library(sample_window STATIC common/usage.c common/window_x11.c)
    target_link_libraries(sample_window PUBLIC stereoshim::gl GLU X11 m)
endif()

# A header for each molecule that is built in.
foreach(file IN ITEMS molecule/caffeine.xyz panorama/fullerene.xyz)
    cmake_path(GET file STEM name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(REGEX REPLACE "\r?\n" "\\\\n" text "${text}")
    file(CONFIGURE OUTPUT ${name}.h CONTENT "static const char @name@[] = \"@text@\";\n" @ONLY)
endforeach()

add_library(sample_reader STATIC molecule/reader.c)
add_library(sample_molecules STATIC molecule/model.c)
target_include_directories(sample_molecules PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sample_molecules PUBLIC sample_reader sample_window)

add_executable(molecule molecule/main.c)
target_link_libraries(molecule PRIVATE sample_molecules)

add_executable(panorama panorama/main.c panorama/viewer.c)
target_link_libraries(panorama PRIVATE sample_molecules stereoshim::stereoshim)

foreach(name IN ITEMS split-screen tquad)
    add_executable(${name} ${name}/main.c)
    target_link_libraries(${name} PRIVATE sample_window)
endforeach()

set(folder ${STEREOSHIM_LIBRARIES}/samples)
set(samples molecule panorama split-screen tquad)
if(WIN32)  # Beside the DLLs that they need.
    set(folder ${STEREOSHIM_NATIVE_LIBRARIES})
else()
    set(from_samples "$ORIGIN/../../..")
    set_target_properties(${samples} PROPERTIES INSTALL_RPATH
        "${from_samples}/${STEREOSHIM_NATIVE_LIBRARIES};${from_samples}/${CMAKE_INSTALL_LIBDIR}")
endif()
install(TARGETS ${samples} DESTINATION ${folder})
