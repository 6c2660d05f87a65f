add_library(stereoshim_hooks STATIC
    drawing.cpp
    lists.cpp
    names.cpp
    offscreen.cpp
    programs.cpp
    queries.cpp
    selection.cpp
    storage.cpp
    watching.cpp)
target_link_libraries(stereoshim_hooks PUBLIC stereoshim_session)
