#include "shim/layout/placement.hpp"

#include <algorithm>

#include "shim/support/text.hpp"

namespace stereoshim {

Placement place_on(const std::vector<Monitor>& monitors, const Rect& window) {
    const auto shown = [&](const Monitor& monitor) {
        return intersection(monitor.area, window).size().area();
    };
    const auto best =
        std::max_element(monitors.begin(), monitors.end(), [&](const Monitor& a, const Monitor& b) {
            return shown(a) != shown(b) ? shown(a) < shown(b)
                                        : a.area.size().area() > b.area.size().area();
        });
    if (best == monitors.end()) return {window, {}};
    return {window.moved(-best->area.x, -best->area.y),
            best->mode,
            nullptr,
            best->area,
            best->width_in_mm,
            best->is_transformed};
}

const Monitor* find_monitor(const std::vector<Monitor>& monitors, const std::string& name) {
    for (const Monitor& monitor : monitors) {
        if (lower_case(monitor.name) == lower_case(name)) return &monitor;
    }
    const auto number = to_number(name, 0, static_cast<int>(monitors.size()) - 1);
    return number ? &monitors[*number] : nullptr;
}

std::vector<std::string> describe(const std::vector<Monitor>& monitors) {
    std::vector<std::string> lines;
    lines.reserve(monitors.size());
    for (const Monitor& monitor : monitors) {
        lines.push_back(to_text(lines.size()) + ": " + monitor.name + ", " +
                        to_text(monitor.area.size()) + " at " + to_text(monitor.area.x) + ", " +
                        to_text(monitor.area.y));
    }
    return lines;
}

}  // namespace stereoshim
