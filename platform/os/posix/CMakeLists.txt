# Objects, because the layers of shim/ declare what these define.
add_library(stereoshim_os OBJECT
    channel.cpp desktop_socket.cpp helpers.cpp messages.cpp process.cpp real_dlsym.cpp runtime_folder.cpp)
target_link_libraries(stereoshim_os PUBLIC stereoshim_support ${CMAKE_DL_LIBS})

# For our own programs, and not for the library.
add_library(stereoshim_tool STATIC tool.cpp)
target_link_libraries(stereoshim_tool PUBLIC stereoshim_support)

# Apart, so that tests can have fake ones.
add_library(stereoshim_devices OBJECT devices.cpp)
target_link_libraries(stereoshim_devices PUBLIC stereoshim_support)

# It runs before a sanitizer has started. Inlining keeps it from instrumented copies of templates.
set_source_files_properties(real_dlsym.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O2")

install(FILES 60-stereoshim.rules DESTINATION lib/udev/rules.d)
