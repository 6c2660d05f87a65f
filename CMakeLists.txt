cmake_minimum_required(VERSION 3.25)
project(stereoshim VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Quad-buffered stereo for OpenGL programs, on any driver")

option(STEREOSHIM_TESTS "Build the tests" OFF)
option(STEREOSHIM_SAMPLES "Build the samples" ${PROJECT_IS_TOP_LEVEL})
option(STEREOSHIM_WARNINGS_ARE_ERRORS "Fail on compiler warnings" OFF)
set(STEREOSHIM_SANITIZERS "" CACHE STRING "The argument of -fsanitize, if any")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT WIN32)
    set(CMAKE_CXX_VISIBILITY_PRESET hidden)
    set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${STEREOSHIM_WARNINGS_ARE_ERRORS})
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wall$<SEMICOLON>-Wextra$<SEMICOLON>-Wpedantic>)
if(CMAKE_UNITY_BUILD)  # GCC then takes each source for a header.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>>)
endif()
if(STEREOSHIM_SANITIZERS)
    add_compile_options(-fsanitize=${STEREOSHIM_SANITIZERS} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${STEREOSHIM_SANITIZERS})
endif()

# The build tree has the same shape as an installed one, so the launcher works in both.
include(GNUInstallDirs)
set(STEREOSHIM_LIBRARIES lib/stereoshim)  # For both word sizes, so not CMAKE_INSTALL_LIBDIR.
math(EXPR STEREOSHIM_BITS "${CMAKE_SIZEOF_VOID_P} * 8")
if(WIN32)
    set(STEREOSHIM_NATIVE_LIBRARIES ${STEREOSHIM_LIBRARIES}/win${STEREOSHIM_BITS})
elseif(STEREOSHIM_BITS EQUAL 64)  # These two are named as Debian's loaders expand $LIB.
    set(STEREOSHIM_NATIVE_LIBRARIES ${STEREOSHIM_LIBRARIES}/lib/x86_64-linux-gnu)
else()
    set(STEREOSHIM_NATIVE_LIBRARIES ${STEREOSHIM_LIBRARIES}/lib/i386-linux-gnu)
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

add_subdirectory(shim)
add_subdirectory(platform)
if(STEREOSHIM_SAMPLES)
    add_subdirectory(samples)
endif()
if(STEREOSHIM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(STEREOSHIM_SANITIZERS MATCHES fuzzer)
    add_subdirectory(tests/fuzz)
endif()
