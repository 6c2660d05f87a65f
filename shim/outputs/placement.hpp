#pragma once

#include <optional>
#include <vector>

#include "shim/support/geometry.hpp"

namespace stereoshim {

struct VideoMode {
    int visible_rows = 0;
    int total_rows = 0;  ///< With the vertical blank.
};

struct Monitor {
    Rect area;  ///< On the desktop.
    std::optional<VideoMode> mode;
};

/// Where a window is on its monitor.
struct Placement {
    Rect window;  ///< From the monitor's top left.
    std::optional<VideoMode> mode;
    /// If the desktop stretches the window's pixels, how the user can stop it.
    const char* scaling_remedy = nullptr;
};

/// Picks the monitor that shows most of the window, and the smallest of those that tie.
Placement place_on(const std::vector<Monitor>& monitors, const Rect& window);

}  // namespace stereoshim
