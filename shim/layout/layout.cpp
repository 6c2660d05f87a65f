#include "shim/layout/layout.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace stereoshim {
namespace {

/// A sync doubler starts the second field halfway through the frame's total rows, so the gap is
/// as long as the vertical blank.
int automatic_gap(const Placement& placement) {
    double share = 0.04;
    if (const auto& mode = placement.mode; mode && mode->total_rows > mode->visible_rows) {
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
    layout.squeeze = {1, 2};
    if (gap > 0) layout.fills.push_back({{0, picture.height, width, gap}});
}

void put_side_by_side(Layout& layout, Eye on_the_left) {
    const auto [width, height] = layout.size;
    const Size picture{std::max(width / 2, 1), height};
    layout.squeeze = {2, 1};
    layout.panes = {
        {whole(picture), picture, on_the_left},
        {{picture.width, 0, width - picture.width, height}, picture, other(on_the_left)}};
}

Weave weave(const Rect& window, int by_column, int by_row) {
    return {by_column, by_row, std::abs(by_column * window.x + by_row * window.y) % 2};
}

/// Shrinks the panes so that the picture keeps its proportions once a pane is seen as `seen`.
void add_bars(Layout& layout, Size seen, Size picture) {
    const double across = static_cast<double>(picture.width) / seen.width;
    const double down = static_cast<double>(picture.height) / seen.height;
    const auto part = [&](int length, double share) {
        return std::max(static_cast<int>(std::lround(length * share / std::max(across, down))), 1);
    };
    for (Pane& pane : layout.panes) {
        const Size fitted{part(pane.picture.width, across), part(pane.picture.height, down)};
        if (fitted == pane.picture || pane.lens || pane.area.empty()) continue;
        const Rect all = pane.area;
        const Point bar{(pane.picture.width - fitted.width) / 2,
                        (pane.picture.height - fitted.height) / 2};
        pane.picture = fitted;
        pane.area = whole(fitted).moved(all.x + bar.x, all.y + bar.y);
        const Point end{bar.x + fitted.width, bar.y + fitted.height};
        for (const Rect& area : {Rect{0, 0, bar.x, all.height}, Rect{0, 0, all.width, bar.y},
                                 Rect{end.x, 0, all.width - end.x, all.height},
                                 Rect{0, end.y, all.width, all.height - end.y}}) {
            if (!area.empty()) layout.fills.push_back({area.moved(all.x, all.y)});
        }
        if (auto& woven = layout.weave) {
            woven->phase = (woven->phase + woven->by_column * bar.x + woven->by_row * bar.y) % 2;
        }
    }
}

}  // namespace

Layout plain_layout(Size size, std::optional<Size> picture) {
    Layout layout;
    layout.size = size;
    layout.panes = {{whole(size), size, left_eye}};
    if (picture) add_bars(layout, size, *picture);
    return layout;
}

int gap_for(const Settings& settings, const Placement& placement) {
    return settings.gap.value_or(automatic_gap(placement));
}

bool holds_frame_packing(Size size) { return size == Size{1920, 2205} || size == Size{1280, 1470}; }

Taps taps_for(const Pane& pane, Size source) {
    const double across = static_cast<double>(source.width) / pane.picture.width;
    const double down = static_cast<double>(source.height) / pane.picture.height;
    const double squeeze = std::max(across, down);
    // When halving, one sample between the two pixels is exact.
    if (squeeze <= 1 || squeeze == 2 || pane.lens) return {};
    constexpr double most = 16;
    return {static_cast<int>(std::min(std::ceil(squeeze), most)), down > across};
}

Layout lay_out(const Settings& settings, const Placement& placement, Eye turn,
               std::optional<Size> picture) {
    const Rect& window = placement.window;
    const Eye first = settings.swap_eyes ? right_eye : left_eye;
    if (!settings.stereo) return plain_layout(window.size(), picture);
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
        case Output::above_below: stack(layout, first, gap_for(settings, placement)); break;
        case Output::frame_packing:
            // 45 of 2205 rows, and 30 of 1470.
            stack(layout, first, window.height / 49);
            break;
        case Output::cardboard:
            put_side_by_side(layout, first);
            for (Pane& pane : layout.panes) {
                pane.lens =
                    lens_for(settings, layout.size, pane.area, picture.value_or(layout.size));
            }
            break;
        case Output::two_screens:
            if (turn == right_eye) layout.panes.front().mirror = settings.mirror;
            [[fallthrough]];
        case Output::page_flip:
        case Output::native:
            if (turn == right_eye) layout.panes.front().eye = other(first);
            break;
        case Output::left: break;
        case Output::right: layout.panes.front().eye = other(first); break;
    }
    if (layout.weave) layout.weave->is_smoothed = settings.smoothing;
    const bool shows_one_eye = settings.output == Output::left || settings.output == Output::right;
    if (!layout.anaglyph && !shows_one_eye) layout.crosstalk = settings.crosstalk;

    // The display stretches squeezed eyes to the whole window.
    const bool unsqueezed = settings.output == Output::frame_packing;
    if (unsqueezed || settings.output == Output::cardboard) layout.squeeze = {1, 1};
    if (picture)
        add_bars(layout, unsqueezed ? layout.panes.front().picture : layout.size, *picture);
    return layout;
}

}  // namespace stereoshim
