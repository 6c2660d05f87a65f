#include "shim/outputs/placement.hpp"

#include <algorithm>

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
    return {{window.x - best->area.x, window.y - best->area.y, window.width, window.height},
            best->mode};
}

}  // namespace stereoshim
