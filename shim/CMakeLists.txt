find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)
find_package(glm REQUIRED)
find_path(STEREOSHIM_TOML_INCLUDE toml++/toml.h REQUIRED)
find_path(STEREOSHIM_REGISTRY gl.xml PATH_SUFFIXES share/khronos-api REQUIRED)

set(generator ${CMAKE_CURRENT_SOURCE_DIR}/gl/generate.py)
set(STEREOSHIM_GENERATE ${Python3_EXECUTABLE} -B ${generator} CACHE INTERNAL "")
set(STEREOSHIM_GENERATOR_FILES ${generator} ${CMAKE_CURRENT_SOURCE_DIR}/gl/registry.py
    CACHE INTERNAL "")

# Adds to a target the entry points for the commands of an API (gl, glx) that a hook list names.
function(stereoshim_generate_entry_points target api hook_list)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${api}_entry_points.cpp)
    cmake_path(ABSOLUTE_PATH hook_list)
    add_custom_command(OUTPUT ${output}
        COMMAND ${STEREOSHIM_GENERATE} hooks ${STEREOSHIM_REGISTRY}/${api}.xml ${hook_list} ${output}
        DEPENDS ${STEREOSHIM_GENERATOR_FILES} ${hook_list} VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

# What the launcher shares with the library.
add_library(stereoshim_settings STATIC
    settings/file.cpp
    settings/resolve.cpp
    settings/table.cpp
    support/text.cpp)
target_include_directories(stereoshim_settings PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(stereoshim_settings SYSTEM PRIVATE ${STEREOSHIM_TOML_INCLUDE})

set(api_header ${PROJECT_BINARY_DIR}/generated/shim/gl/api.hpp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/shim/gl)
add_custom_command(OUTPUT ${api_header}
    COMMAND ${STEREOSHIM_GENERATE} api ${STEREOSHIM_REGISTRY}/gl.xml ${api_header}
    DEPENDS ${STEREOSHIM_GENERATOR_FILES} VERBATIM)

add_library(stereoshim_core STATIC
    ${api_header}
    buffers/accumulation.cpp
    buffers/buffer_names.cpp
    buffers/buffer_store.cpp
    buffers/context.cpp
    buffers/default_framebuffer.cpp
    buffers/fan_out.cpp
    buffers/frames.cpp
    buffers/list_recorder.cpp
    buffers/list_table.cpp
    buffers/object_names.cpp
    buffers/pixel_format.cpp
    buffers/query_tally.cpp
    buffers/share_group.cpp
    buffers/stand_in.cpp
    buffers/workbench.cpp
    gl/capabilities.cpp
    gl/state.cpp
    hooks/clearing.cpp
    hooks/drawing.cpp
    hooks/lists.cpp
    hooks/names.cpp
    hooks/queries.cpp
    hooks/selection.cpp
    host/advice.cpp
    host/host_settings.cpp
    host/log.cpp
    outputs/anaglyph.cpp
    outputs/compositor.cpp
    outputs/layout.cpp
    outputs/pane_shader.cpp
    outputs/placement.cpp
    outputs/presenter.cpp
    outputs/view.cpp)
target_include_directories(stereoshim_core SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(stereoshim_core PUBLIC stereoshim_settings glm::glm Threads::Threads)
