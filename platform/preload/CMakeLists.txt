# The library that enters programs.
set(folder ${STEREOSHIM_NATIVE_LIBRARIES})

if(WIN32)
    add_library(stereoshim_proxy MODULE)
    stereoshim_generate(stereoshim_proxy exports ${CMAKE_CURRENT_BINARY_DIR}/opengl32.def
        ${PROJECT_SOURCE_DIR}/shim/hooks/hooks.txt ${PROJECT_SOURCE_DIR}/platform/frontend/wgl/hooks.txt)
    set_target_properties(stereoshim_proxy PROPERTIES
        PREFIX "" OUTPUT_NAME opengl32 EXPORT_NAME proxy
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    target_link_libraries(stereoshim_proxy PRIVATE stereoshim_devices stereoshim_frontend stereoshim_os)

    add_executable(stereoshim_inject inject.cpp)
    set_target_properties(stereoshim_inject PROPERTIES
        OUTPUT_NAME stereoshim-inject RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    target_link_libraries(stereoshim_inject PRIVATE stereoshim_os)

    install(TARGETS stereoshim_proxy EXPORT stereoshim DESTINATION ${folder})
    install(TARGETS stereoshim_inject DESTINATION ${folder})
    return()
endif()

add_library(stereoshim_preload SHARED deep_binding.cpp dlsym.cpp)
# These run before a sanitizer has started. Inlining keeps them from instrumented copies of templates.
set_source_files_properties(dlsym.cpp deep_binding.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O2")

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(stereoshim_preload PROPERTIES
    OUTPUT_NAME stereoshim-preload
    EXPORT_NAME preload
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
    LINK_DEPENDS ${exports})
target_link_libraries(stereoshim_preload PRIVATE stereoshim_devices stereoshim_frontend stereoshim_os)
target_link_options(stereoshim_preload PRIVATE
    LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions LINKER:-z,defs LINKER:-z,nodelete)
if(NOT STEREOSHIM_SANITIZERS)
    target_link_options(stereoshim_preload PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()

install(TARGETS stereoshim_preload EXPORT stereoshim DESTINATION ${folder} COMPONENT preload)
