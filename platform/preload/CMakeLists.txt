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

add_library(stereoshim_preload SHARED rebinding.cpp dlsym.cpp)
# These run before a sanitizer has started. Inlining keeps them from instrumented copies of templates.
set_source_files_properties(dlsym.cpp rebinding.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O2")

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

# The launcher preloads FOLDER/$PLATFORM, which each process's loader fills in for its own processor.
# $LIB would not do: `lib` means 32 bits to Red Hat's loader, and 64 to Arch's.
function(link_by_processor name component)
    set(links ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES}/${name})
    file(MAKE_DIRECTORY ${links})
    foreach(processor IN ITEMS x86_64 haswell xeon_phi)
        file(CREATE_LINK ../lib/x86_64-linux-gnu ${links}/${processor} SYMBOLIC)
    endforeach()
    file(CREATE_LINK i686 ${links}/i586 SYMBOLIC)
    install(DIRECTORY ${links} DESTINATION ${STEREOSHIM_LIBRARIES} COMPONENT ${component})
endfunction()

if(STEREOSHIM_BITS EQUAL 32)
    link_by_processor(both-sizes preload)
    file(CREATE_LINK ../lib/i386-linux-gnu ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES}/both-sizes/i686 SYMBOLIC)
    return()
endif()

# With only the 64-bit library installed, a 32-bit helper gets an empty one, and no complaint from its
# loader. That needs no 32-bit compiler.
link_by_processor(only-64 Unspecified)
set(empty ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES}/only-64/i686)
file(MAKE_DIRECTORY ${empty})
add_custom_command(TARGET stereoshim_preload POST_BUILD
    COMMAND ${CMAKE_CXX_COMPILER} -m32 -shared -nostdlib -x c++ /dev/null -o ${empty}/libstereoshim-preload.so
    VERBATIM)
