set(STEREOSHIM_GOOGLETEST /usr/src/googletest CACHE PATH "GoogleTest's sources")
set(INSTALL_GTEST OFF)
add_subdirectory(${STEREOSHIM_GOOGLETEST} googletest EXCLUDE_FROM_ALL SYSTEM)
set(tests_share_a_screen ON)

add_library(fake_system MODULE win32/probes/fake_system.cpp win32/probes/fake_system.def)
set_target_properties(fake_system PROPERTIES PREFIX "")
add_executable(program win32/probes/program.cpp)
target_link_libraries(program PRIVATE opengl32)
add_executable(fake_ffmpeg win32/probes/fake_ffmpeg.cpp)
foreach(probe IN ITEMS fake_ffmpeg fake_system program)
    target_include_directories(${probe} PRIVATE ${PROJECT_SOURCE_DIR})
endforeach()

# The tests are a program like any other, with the proxy copied beside it.
set(proxy_copy ${CMAKE_CURRENT_BINARY_DIR}/opengl32.dll)
add_custom_command(OUTPUT ${proxy_copy} DEPENDS stereoshim_proxy
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:stereoshim_proxy> ${proxy_copy} VERBATIM)
add_dependencies(stereoshim_tests fake_ffmpeg fake_system program)

target_sources(stereoshim_tests PRIVATE
    ${proxy_copy}
    support/win32.cpp
    win32/formats_test.cpp
    win32/habits_test.cpp
    win32/launcher_test.cpp
    win32/running_sample.cpp
    win32/user.cpp)
target_link_libraries(stereoshim_tests PRIVATE GTest::gtest_main opengl32 glu32)
target_compile_definitions(stereoshim_tests PRIVATE
    FAKE_FFMPEG="$<TARGET_FILE:fake_ffmpeg>"
    FAKE_SYSTEM="$<TARGET_FILE:fake_system>"
    PROGRAM="$<TARGET_FILE:program>"
    PROXY="$<TARGET_FILE:stereoshim_proxy>")
