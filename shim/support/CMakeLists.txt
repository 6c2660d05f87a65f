add_library(stereoshim_support STATIC
    files.cpp
    text.cpp)
target_link_libraries(stereoshim_support PUBLIC Threads::Threads)
target_include_directories(stereoshim_support PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(stereoshim_support SYSTEM PUBLIC ${generated})
