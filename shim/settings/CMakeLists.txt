add_library(stereoshim_settings STATIC
    file.cpp
    hotkeys.cpp
    mistakes.cpp
    resolve.cpp
    save.cpp
    syntax.cpp
    table.cpp whole_desktop.cpp)
target_link_libraries(stereoshim_settings PUBLIC stereoshim_support)
