target_sources(stereoshim_core PRIVATE
    capabilities.cpp
    state.cpp)
