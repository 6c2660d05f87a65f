# Objects, because the layers of shim/ declare what these define.
add_library(stereoshim_os OBJECT channel.cpp helper.cpp process.cpp)
target_link_libraries(stereoshim_os PUBLIC stereoshim_support)

# For our own programs, and not for the library.
add_library(stereoshim_tool STATIC tool.cpp)
target_link_libraries(stereoshim_tool PUBLIC stereoshim_support)

# Apart, so that tests can have fake ones.
add_library(stereoshim_devices OBJECT devices.cpp)
target_link_libraries(stereoshim_devices PUBLIC stereoshim_support)
