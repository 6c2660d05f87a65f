find_package(benchmark REQUIRED)

add_executable(stereoshim_benchmarks emitter.cpp main.cpp panorama.cpp slow_link.cpp workloads.cpp
               ../support/servers.cpp)
set_target_properties(stereoshim_benchmarks PROPERTIES UNITY_BUILD OFF)
target_compile_options(stereoshim_benchmarks PRIVATE -O2)
target_compile_definitions(stereoshim_benchmarks PRIVATE LAUNCHER="$<TARGET_FILE:stereoshim_cli>")
target_link_libraries(stereoshim_benchmarks PRIVATE
    benchmark::benchmark stereoshim::stereoshim stereoshim_devices stereoshim_os stereoshim_present
    stereoshim_requests    GL GLU X11)
add_dependencies(stereoshim_benchmarks stereoshim_cli)

# The one figure that does not depend on how busy the machine is.
if(NOT STEREOSHIM_SANITIZERS)
    add_test(NAME Benchmarks.MemoryIsWithinItsLimit
             COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY $<TARGET_FILE:stereoshim_benchmarks>
                     --benchmark_filter=^memory)
endif()
