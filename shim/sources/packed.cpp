#include "shim/sources/packed.hpp"

#include <algorithm>
#include <utility>

#include "shim/targets/fan_out.hpp"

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

EyeAreas halves(Packed packed, Size window) {
    if (packed == Packed::above_below) {
        const int height = std::max(window.height / 2, 1);
        return {{0, window.height - height, window.width, height}, {0, 0, window.width, height}};
    }
    const int width = std::max(window.width / 2, 1);
    return {{0, 0, width, window.height}, {window.width - width, 0, width, window.height}};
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

void PackedSource::draw(BoundTarget& bound, const Draw& draw) {
    const Rect viewport = gl::rectangle(GL_VIEWPORT);
    note_area(viewport);
    // Viewports that slide the eyes apart overlap, and the scissor box keeps each to its half.
    if (gl::IsEnabled(GL_SCISSOR_TEST)) {
        note_area(intersection(viewport, gl::rectangle(GL_SCISSOR_BOX)));
    }
    draw_to_selection(bound, draw.content, draw.command);
}

void PackedSource::note_area(const Rect& area) {
    constexpr std::size_t most_areas = 32;
    if (std::find(drawn_.begin(), drawn_.end(), area) != drawn_.end()) return;
    drawn_.push_back(area);
    if (drawn_.size() > most_areas) {
        drawn_.erase(std::ranges::min_element(drawn_, {},
                                              [](const Rect& each) { return each.size().area(); }));
    }
}

EyeAreas PackedSource::choose_areas(Size window) {
    if (std::exchange(window_, window) != window) found_.reset();
    // A frame that has no pair of its own may have touched one eye only, or an overlay.
    if (const auto found = find_eye_areas(packed_, drawn_, window)) {
        found_ = found;
        drawn_.clear();
    }
    return found_.value_or(halves(packed_, window));
}

EyePair PackedSource::complete(ImageOps& ops, EyeTarget& /*target*/,
                               const std::function<EyePair()>& show_front) {
    EyePair pair = show_front();
    const ImageRef picture = pair.left;
    const EyeAreas areas = choose_areas(picture->size());
    const Size size{std::min(areas.left.width, areas.right.width),
                    std::min(areas.left.height, areas.right.height)};
    const auto cut_out = [&](Rect area) {
        // Scaling by a single pixel would only blur the eye.
        if (area.width == size.width + 1) --area.width;
        if (area.height == size.height + 1) --area.height;
        ImageRef eye = pool_.lease(ops, size, picture->format());
        ops.copy(*picture, area, *eye, whole(size));
        return eye;
    };
    pair.left = cut_out(areas.left);
    pair.right = cut_out(areas.right);
    pair.drawn_apart = true;
    return pair;
}

}  // namespace stereoshim
