# NAME.cpp is a target for libFuzzer, and seeds/NAME holds its first inputs.
add_custom_target(fuzzers)
function(add_fuzzer name)
    add_executable(fuzz_${name} ${name}.cpp)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
endfunction()

add_fuzzer(molecules sample_reader)
add_fuzzer(setting_values stereoshim_settings)
add_fuzzer(settings_files stereoshim_settings)
add_fuzzer(control_requests stereoshim_requests)
