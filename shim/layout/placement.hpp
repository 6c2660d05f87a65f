#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shim/support/geometry.hpp"

namespace stereoshim {

struct VideoMode {
    int visible_rows = 0;
    int total_rows = 0;  ///< With the vertical blank.
    double refresh_rate = 0;
};

struct Monitor {
    Rect area;  ///< On the desktop.
    std::optional<VideoMode> mode;
    std::string name{};
    int width_in_mm = 0;  ///< 0 if unknown.
    bool is_transformed =
        false;  ///< Rotated, reflected or scaled, so its rows are not the desktop's.
};

/// Where a window is on its monitor.
struct Placement {
    Rect window;  ///< From the monitor's top left.
    std::optional<VideoMode> mode;
    /// If the desktop stretches the window's pixels, how the user can stop it.
    const char* scaling_remedy = nullptr;
    Rect monitor{};  ///< On the desktop.
    int monitor_width_in_mm = 0;
    bool monitor_is_transformed = false;

    [[nodiscard]] Rect on_desktop() const { return window.moved(monitor.x, monitor.y); }
};

/// Picks the monitor that shows most of the window, and the smallest of those that tie.
Placement place_on(const std::vector<Monitor>& monitors, const Rect& window);

/// By its name in any letter case, or its number from 0. Null if there is none.
const Monitor* find_monitor(const std::vector<Monitor>& monitors, const std::string& name);

/// As in: 0: HDMI-1, 1920 x 1080 at 0, 0
std::vector<std::string> describe(const std::vector<Monitor>& monitors);

}  // namespace stereoshim
