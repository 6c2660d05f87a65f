target_sources(stereoshim_core PRIVATE
    choice.cpp
    packed.cpp)
