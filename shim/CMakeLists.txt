find_path(STEREOSHIM_REGISTRY gl.xml PATH_SUFFIXES share/khronos-api PATHS /usr
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/shim/gl)

# Of these libraries we need the headers alone. Links to them serve a cross-compiler too, which must not see
# the rest of this machine's include folder.
foreach(header IN ITEMS glm/glm.hpp toml++/toml.h CLI/CLI.hpp KHR/khrplatform.h
                        stb/stb_image_write.h libusb-1.0/libusb.h)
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

# Each folder is a target, and uses only the layers before its own. .ci/layers has their order.
add_subdirectory(support)
add_subdirectory(settings)
add_subdirectory(optics)
add_subdirectory(timing)
add_subdirectory(host)
add_subdirectory(layout)
add_subdirectory(capture)
add_subdirectory(verdict)
add_subdirectory(gl)
add_subdirectory(images)
add_subdirectory(tracking)
add_subdirectory(targets)
add_subdirectory(sources)
add_subdirectory(present)
add_subdirectory(control)
add_subdirectory(session)
add_subdirectory(hooks)
add_subdirectory(api)
