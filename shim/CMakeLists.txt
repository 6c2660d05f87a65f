find_path(STEREOSHIM_REGISTRY gl.xml PATH_SUFFIXES share/khronos-api PATHS /usr
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/shim/gl)

# These libraries are headers alone. Links to them serve a cross-compiler too, which must not see
# the rest of this machine's include folder.
foreach(header IN ITEMS glm/glm.hpp toml++/toml.h CLI/CLI.hpp KHR/khrplatform.h
                        stb/stb_image_write.h)
    cmake_path(GET header PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER STEREOSHIM_INCLUDE_${folder} found)
    find_path(${found} ${header} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${found}}/${folder} ${generated}/${folder} SYMBOLIC)
endforeach()

# Adds to a target what generate.py makes in `mode`, from the hook lists that follow if any.
function(stereoshim_generate target mode output)
    set(generator ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gl)
    add_custom_command(OUTPUT ${output}
        COMMAND ${Python3_EXECUTABLE} -B ${generator}/generate.py ${mode} ${STEREOSHIM_REGISTRY}
                ${output} ${ARGN}
        DEPENDS ${generator}/generate.py ${generator}/hook_list.py ${generator}/registry.py ${ARGN}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# What the launcher shares with the library.
add_library(stereoshim_settings STATIC
    settings/file.cpp
    settings/hotkeys.cpp
    settings/resolve.cpp
    settings/save.cpp
    settings/syntax.cpp
    settings/table.cpp
    support/files.cpp
    support/text.cpp)
target_include_directories(stereoshim_settings PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(stereoshim_settings SYSTEM PUBLIC ${generated})

add_library(stereoshim_core STATIC)
target_link_libraries(stereoshim_core PUBLIC
    stereoshim_capture stereoshim_gl_calls stereoshim_layouts Threads::Threads)

add_subdirectory(api)
add_subdirectory(buffers)
add_subdirectory(capture)
add_subdirectory(control)
add_subdirectory(gl)
add_subdirectory(hooks)
add_subdirectory(host)
add_subdirectory(outputs)
add_subdirectory(sources)
add_subdirectory(sync)

# These share nothing between threads, and instrumented they would outlast the channel's time limits.
if(STEREOSHIM_SANITIZERS STREQUAL thread)
    set_source_files_properties(capture/codecs.cpp optics/disparity.cpp DIRECTORY capture outputs
                                PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-O2")
endif()
