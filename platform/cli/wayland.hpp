#pragma once

#include "platform/cli/launch.hpp"

namespace stereoshim::cli {

/// On a Wayland desktop, has the program's toolkit use Xwayland, where we can give it stereo.
void steer_to_x11(Command& command);

}  // namespace stereoshim::cli
