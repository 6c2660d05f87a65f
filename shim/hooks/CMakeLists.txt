add_library(stereoshim_hooks STATIC
    drawing.cpp
    lists.cpp
    names.cpp
    queries.cpp
    selection.cpp)
target_link_libraries(stereoshim_hooks PUBLIC stereoshim_session)
