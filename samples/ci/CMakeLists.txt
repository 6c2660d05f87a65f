# A project of its own, which tests its stereo drawing with no screen. Copy it anywhere:
#   cmake -B build -DCMAKE_PREFIX_PATH=~/.local && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.20)
project(stereo_ci LANGUAGES C CXX)

find_package(stereoshim 0.1 REQUIRED)
find_package(GTest REQUIRED)

add_executable(scene_test scene.c scene_test.cpp)
target_link_libraries(scene_test PRIVATE stereoshim::gl stereoshim::stereoshim GTest::gmock_main)

enable_testing()
add_test(NAME scene COMMAND scene_test)
