#include "shim/outputs/layout.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace stereoshim {
namespace {

/// A sync doubler starts the second field halfway through the frame's total rows, so the gap is
/// as long as the vertical blank.
int automatic_gap(const Placement& placement) {
    double share = 0.04;
    if (const auto& mode = placement.mode) {
        const int blank = mode->total_rows - mode->visible_rows + mode->total_rows % 2;
        share = static_cast<double>(blank) / mode->visible_rows;
    }
    const int height = placement.window.height;
    return height - 2 * static_cast<int>(std::lround(height * (1 - share) / 2));
}

void stack(Layout& layout, Eye top, int gap) {
    const auto [width, height] = layout.size;
    gap = std::clamp(gap, 0, std::max(height - 2, 0));
    const Size picture{width, std::max((height - gap) / 2, 1)};
    const int second_row = picture.height + gap;
    layout.panes = {{whole(picture), picture, top},
                    {{0, second_row, width, height - second_row}, picture, other(top)}};
    layout.gap = {0, picture.height, width, gap};
}

void put_side_by_side(Layout& layout, Eye on_the_left) {
    const auto [width, height] = layout.size;
    const Size picture{std::max(width / 2, 1), height};
    layout.panes = {
        {whole(picture), picture, on_the_left},
        {{picture.width, 0, width - picture.width, height}, picture, other(on_the_left)}};
}

Weave weave(const Rect& window, int by_column, int by_row) {
    return {by_column, by_row, std::abs(by_column * window.x + by_row * window.y) % 2};
}

}  // namespace

Layout plain_layout(Size size) {
    Layout layout;
    layout.size = size;
    layout.panes = {{whole(size), size, left_eye}};
    return layout;
}

Layout lay_out(const Settings& settings, const Placement& placement) {
    const Rect& window = placement.window;
    const Eye first = settings.swap_eyes ? right_eye : left_eye;
    Layout layout = plain_layout(window.size());
    layout.panes.front().eye = first;

    // Whole pixels keep the pictures sharp.
    const auto parallax = static_cast<int>(std::lround(settings.shift / 100 * window.width));
    layout.shift = {-(parallax / 2), parallax - parallax / 2};

    switch (settings.output) {
        case Output::automatic:
        case Output::anaglyph:
            layout.anaglyph = anaglyph_for(settings.glasses, settings.mix);
            break;
        case Output::rows: layout.weave = weave(window, 0, 1); break;
        case Output::columns: layout.weave = weave(window, 1, 0); break;
        case Output::checkerboard: layout.weave = weave(window, 1, 1); break;
        case Output::side_by_side: put_side_by_side(layout, first); break;
        case Output::cross_eyed: put_side_by_side(layout, other(first)); break;
        case Output::top_bottom: stack(layout, first, 0); break;
        case Output::above_below:
            stack(layout, first, settings.gap.value_or(automatic_gap(placement)));
            break;
        case Output::left: break;
        case Output::right: layout.panes.front().eye = other(first); break;
    }
    if (layout.weave || layout.panes.size() == 2) layout.crosstalk = settings.crosstalk;
    return layout;
}

}  // namespace stereoshim
