target_sources(stereoshim_core PRIVATE
    clearing.cpp
    drawing.cpp
    lists.cpp
    names.cpp
    queries.cpp
    selection.cpp)
