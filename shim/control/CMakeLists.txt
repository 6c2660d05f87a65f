# Both ends of the channel need these.
target_sources(stereoshim_settings PRIVATE request.cpp)

target_sources(stereoshim_core PRIVATE
    commands.cpp
    controller.cpp
    keeping.cpp
    status.cpp
    survey.cpp
    tuning.cpp)
