target_sources(stereoshim_core PRIVATE
    clearing.cpp
    copying.cpp
    drawing.cpp
    lists.cpp
    names.cpp
    primitives.cpp
    queries.cpp
    selection.cpp)
