#include "shim/optics/disparity.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim::optics {

Disparity measure(const ConstPixels& left, const ConstPixels& right, const Rect& area) {
    const Rect inside = intersection(area, whole(left.size));
    const SmoothEye smooth_left(left);
    const SmoothEye smooth_right(right);

    Disparity found;
    found.vertical = vertical_parallax(smooth_left, smooth_right, inside);
    const int rows_lower = found.vertical.typical;
    found.brightness_ratios = brightness_ratios(smooth_left, smooth_right, inside, rows_lower);
    EdgeMatches edges = match_edges(smooth_left, smooth_right, inside, rows_lower);
    found.matches = std::move(edges.matches);
    found.share_of_edges_alike = edges.share_alike;
    if (found.matches.empty()) return found;
    const auto [nearest, farthest] = std::ranges::minmax(found.matches, {}, &Match::parallax);
    found.nearest = nearest.parallax;
    found.farthest = farthest.parallax;
    return found;
}

}  // namespace stereoshim::optics
