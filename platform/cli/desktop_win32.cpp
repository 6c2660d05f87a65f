#include "platform/cli/desktop.hpp"

#include "platform/cli/launch.hpp"

namespace stereoshim::cli {

int run_desktop(const Settings& settings) {
    hold_desktop(settings);
    return 0;
}

void hold_desktop(const Settings& /*settings*/) {
    throw Failure(
        bad_usage,
        "Windows lets no program lay out the whole desktop. Turn desktop off, and run the "
        "program full screen or use --screen");
}

}  // namespace stereoshim::cli
