# Both ends of the channel need this.
add_library(stereoshim_requests STATIC request.cpp)
target_link_libraries(stereoshim_requests PUBLIC stereoshim_settings)

add_library(stereoshim_control STATIC
    commands.cpp
    controller.cpp
    doctor_report.cpp
    feasibility.cpp
    saving.cpp
    status.cpp
    tuning.cpp)
target_link_libraries(stereoshim_control PUBLIC stereoshim_disparity stereoshim_present stereoshim_requests)
