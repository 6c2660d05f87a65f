#include "shim/optics/eye_areas.hpp"

#include <algorithm>

namespace stereoshim {
namespace {

/// Turns a side-by-side window so that its left eye is on top.
Rect upright(Packed packed, const Rect& area) {
    if (packed == Packed::above_below) return area;
    return {area.y, -area.x - area.width, area.height, area.width};
}

bool is_nearly(int length, int other) {
    return std::min(length, other) * 5 >= std::max(length, other) * 4;
}

bool are_stacked_eyes(const Rect& top, const Rect& bottom, const Rect& window) {
    const int common_width = intersection(top, {bottom.x, top.y, bottom.width, 1}).width;
    // Rounding half of an odd height up makes the viewports share a row.
    return top.y >= bottom.y + bottom.height - 1 && top.y > bottom.y &&
           is_nearly(top.height, bottom.height) &&
           is_nearly(common_width, std::max(top.width, bottom.width)) &&
           top.size().area() * 16 >= window.size().area();
}

}  // namespace

std::optional<EyeAreas> find_eye_areas(Packed packed, std::span<const Rect> areas, Size window) {
    std::optional<EyeAreas> best;
    for (const Rect& first : areas) {
        for (const Rect& second : areas) {
            const EyeAreas pair{intersection(first, whole(window)),
                                intersection(second, whole(window))};
            if (are_stacked_eyes(upright(packed, pair.left), upright(packed, pair.right),
                                 whole(window)) &&
                (!best || pair.left.size().area() > best->left.size().area())) {
                best = pair;
            }
        }
    }
    return best;
}

}  // namespace stereoshim
