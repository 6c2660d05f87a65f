# A user's project in C, which takes the installed package, or the repository that FETCH names.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C)

if(FETCH)
    include(FetchContent)
    FetchContent_Declare(stereoshim GIT_REPOSITORY ${FETCH} GIT_TAG ${TAG})
    FetchContent_MakeAvailable(stereoshim)
else()
    find_package(stereoshim 0.1 REQUIRED)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE stereoshim::gl stereoshim::stereoshim)
