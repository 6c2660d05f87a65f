if(CMAKE_CROSSCOMPILING AND NOT WIN32)
    include(x11/linux32.cmake)
    return()
endif()

# The tests that hold on every platform. Each platform adds its own, and a way to open windows.
add_executable(stereoshim_tests
    settings/settings_test.cpp
    support/on_screen.cpp)
add_compile_options(-O0)  # It halves the time to build them.
target_compile_options(stereoshim_tests PRIVATE -O0)
target_link_libraries(stereoshim_tests PRIVATE stereoshim_control stereoshim_os stereoshim_session GTest::gmock)
target_compile_definitions(stereoshim_tests PRIVATE LAUNCHER="$<TARGET_FILE:stereoshim_cli>")
add_dependencies(stereoshim_tests stereoshim_cli)

add_subdirectory(api)
add_subdirectory(capture)
add_subdirectory(control)
add_subdirectory(present)
add_subdirectory(samples)
add_subdirectory(session)
add_subdirectory(sources)
add_subdirectory(targets)
add_subdirectory(timing)
if(WIN32)
    include(win32/tests.cmake)
else()
    include(x11/tests.cmake)
    add_subdirectory(benchmarks)
endif()
add_subdirectory(package)

include(GoogleTest)
set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
gtest_discover_tests(stereoshim_tests ${discovery} TEST_FILTER -Alone.*
                     PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 RUN_SERIAL ${tests_share_a_screen})
if(NOT WIN32)
    gtest_discover_tests(stereoshim_tests ${discovery} TEST_FILTER Alone.* PROPERTIES RUN_SERIAL ON)
endif()
