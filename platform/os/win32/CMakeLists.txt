# Objects, because the layers of shim/ declare what these define.
add_library(stereoshim_os OBJECT channel.cpp process.cpp)
target_link_libraries(stereoshim_os PUBLIC stereoshim_support)

# Apart, so that tests can have fake ones.
add_library(stereoshim_devices OBJECT devices.cpp)
target_link_libraries(stereoshim_devices PUBLIC stereoshim_support)
