#pragma once

#include <vector>

#include "platform/x11/libraries.hpp"
#include "shim/outputs/placement.hpp"

namespace stereoshim::x11 {

/// Where the server or this machine has no RandR, the screen is the one monitor.
std::vector<Monitor> list_monitors(Display* display, Window root);

}  // namespace stereoshim::x11
