#include "shim/layout/sync_codes.hpp"

#include <algorithm>
#include <cmath>

namespace stereoshim {
namespace {

namespace ink {
constexpr std::uint32_t black = 0, red = 0xff0000, green = 0x00ff00, blue = 0x0000ff,
                        cyan = 0x00ffff, magenta = 0xff00ff, yellow = 0xffff00, white = 0xffffff;
}  // namespace ink

bool is_sequential(Output output) {
    return output == Output::page_flip || output == Output::native;
}

std::vector<Fill> line_code(std::uint32_t color, const SyncTarget& target, Field field) {
    std::vector<Fill> marks;
    const auto add = [&, width = target.monitor.width](int row, Field eye) {
        marks.push_back({{0, row, width, 1}, ink::black});
        marks.push_back({{0, row, (eye % 2 ? 3 : 1) * width / 4, 1}, color});
    };
    // It ends each field, wherever on the monitor that is.
    const int last = target.monitor.height - 1;
    if (target.output == Output::rows) {
        add(last - 1, last - 1);
        add(last, last);
    } else if (target.output == Output::above_below) {
        add((target.monitor.height - target.gap) / 2 - 1, left_eye);
        add(last, right_eye);
    } else {
        add(last, field);
    }
    return marks;
}

std::vector<Fill> dlp_code(const SyncTarget& target, Field field) {
    const auto [width, height] = target.monitor;
    const Rect bottom{0, height - 1, width, 1};
    if (target.output == Output::side_by_side) return {{bottom, field % 2 ? ink::cyan : ink::red}};
    if (target.output == Output::top_bottom) {
        const std::uint32_t color = field % 2 ? ink::yellow : ink::blue;
        return {{bottom, color}, {bottom.moved(0, -(height / 2)), color}};
    }
    return {{bottom, field % 4 < 2 ? ink::green : ink::magenta}};
}

std::vector<Fill> edimensional_code(const SyncTarget& target) {
    const bool flips = target.stereo && is_sequential(target.output);
    const auto rows = [&](int first, int count) {
        return Rect{0, first, target.monitor.width, count};
    };
    if (target.age >= (flips ? 2 : 1) * edimensional_hold) return {};
    if (target.age >= edimensional_hold) return {{rows(0, 10), ink::black}};
    const std::uint32_t command = flips ? ink::green : target.stereo ? ink::red : ink::black;
    return {{rows(0, 10), command},
            {rows(0, 2), ink::red},
            {rows(2, 2), ink::green},
            {rows(4, 4), ink::yellow}};
}

std::vector<Fill> optical_code(const SyncTarget& target, Field field) {
    constexpr double at_96_dpi = 96 / 25.4;
    const double pixels_per_mm =
        target.width_in_mm > 0 ? 1.0 * target.monitor.width / target.width_in_mm : at_96_dpi;
    const auto mm = [&](double length) {
        return static_cast<int>(std::lround(length * pixels_per_mm));
    };
    constexpr int margin = 10;
    constexpr int box = 13;
    constexpr int pitch = 23;
    const Point corner{
        std::min(mm(target.optical_corner.x), target.monitor.width - mm(pitch) - mm(box)),
        std::min(mm(target.optical_corner.y), target.monitor.height - mm(box))};
    const Rect border{corner.x - mm(margin), corner.y - mm(margin), mm(2 * margin + pitch + box),
                      mm(2 * margin + box)};
    return {{intersection(border, whole(target.monitor)), ink::black},
            {{corner.x + (field % 2 ? mm(pitch) : 0), corner.y, mm(box), mm(box)}, ink::white}};
}

}  // namespace

std::vector<Fill> sync_marks(SyncCode code, const SyncTarget& target, Field field) {
    if (outputs_needed_for(code, target.output)) return {};
    if (code == SyncCode::edimensional) return edimensional_code(target);
    switch (target.stereo ? code : SyncCode::none) {
        case SyncCode::blue_line: return line_code(ink::blue, target, field);
        case SyncCode::white_line: return line_code(ink::white, target, field);
        case SyncCode::dlp: return dlp_code(target, field);
        case SyncCode::optical: return optical_code(target, field);
        default: return {};
    }
}

std::vector<Rect> areas_of(const std::vector<Fill>& marks) {
    std::vector<Rect> areas;
    for (const Fill& mark : marks) {
        const auto holds_it = [&](const Rect& area) { return area.contains(mark.area); };
        if (std::ranges::none_of(areas, holds_it)) areas.push_back(mark.area);
    }
    return areas;
}

const char* outputs_needed_for(SyncCode code, Output output) {
    // DLP's code takes four fields, and quad buffers hold two.
    const bool fits = code == SyncCode::dlp ? output == Output::page_flip : is_sequential(output);
    if (code == SyncCode::none || fits) return nullptr;
    const bool interlaced = output == Output::rows;
    switch (code) {
        case SyncCode::dlp:
            if (output == Output::side_by_side || output == Output::top_bottom) return nullptr;
            return "page-flip, side-by-side or top-bottom";
        case SyncCode::edimensional: return interlaced ? nullptr : "page-flip, native or rows";
        case SyncCode::optical: return "page-flip or native";
        default:
            if (interlaced || output == Output::above_below) return nullptr;
            return "page-flip, native, rows or above-below";
    }
}

}  // namespace stereoshim
