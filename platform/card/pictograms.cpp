#include "platform/card/pictograms.hpp"

#include <utility>
#include <vector>

namespace stereoshim::card {
namespace {

constexpr ImU32 frame = gray(215);
constexpr std::array<ImU32, 2> color_of_eye{IM_COL32(245, 150, 60, 255),
                                            IM_COL32(70, 150, 235, 255)};
constexpr Rect panel{-54, -36, 108, 60};

/// The parts of the panel, in which the eyes take turns.
std::vector<Rect> parts_of(Output output) {
    const auto grid = [](int columns, int rows) {
        std::vector<Rect> cells(columns * rows);
        const Size cell{panel.width / columns, panel.height / rows};
        for (int index = 0; index < columns * rows; ++index)
            cells[index] = whole(cell).moved(panel.x + index % columns * cell.width,
                                             panel.y + index / columns * cell.height);
        return cells;
    };
    switch (output) {
        case Output::rows: return grid(1, 10);
        case Output::columns: return grid(18, 1);
        case Output::checkerboard: return grid(9, 5);
        case Output::top_bottom: return grid(1, 2);
        case Output::above_below: return {{-54, -36, 108, 25}, {-54, -1, 108, 25}};
        case Output::page_flip: return {{-50, -32, 80, 40}, {-30, -20, 80, 40}};
        case Output::side_by_side: return grid(2, 1);
        default: return {};
    }
}

void draw_monitor(Gui& gui, Point middle, const Rect& inside) {
    const int centre = middle.x + inside.x + inside.width / 2;
    const Rect area = inside.moved(middle.x, middle.y);
    gui.fill({area.x - 4, area.y - 4, area.width + 8, area.height + 8}, frame, 4);
    gui.fill({centre - 4, area.y + area.height, 8, 12}, frame);
    gui.fill({centre - 18, area.y + area.height + 12, 36, 4}, frame, 2);
    gui.fill(area, gray(0));
}

}  // namespace

Pictogram glasses(ImU32 left_lens, ImU32 right_lens) {
    return [=](Gui& gui, Point middle) {
        gui.fill({middle.x - 60, middle.y - 22, 120, 10}, frame, 3);
        for (const auto& [left, lens] : {std::pair(-56, left_lens), std::pair(6, right_lens)}) {
            gui.fill({middle.x + left, middle.y - 22, 50, 42}, frame, 10);
            gui.fill({middle.x + left + 5, middle.y - 16, 40, 31}, lens, 7);
        }
    };
}

Pictogram shutters() {
    return [](Gui& gui, Point middle) {
        glasses(gray(10), gray(150))(gui, middle);
        gui.disc({middle.x, middle.y - 17}, 3, IM_COL32(40, 200, 60, 255));
    };
}

Pictogram screen(Output output) {
    return [=](Gui& gui, Point middle) {
        if (output == Output::two_screens) {
            for (const Eye eye : {left_eye, right_eye}) {
                const Rect inside{eye == left_eye ? -56 : 8, -26, 48, 36};
                draw_monitor(gui, middle, inside);
                gui.fill(inside.moved(middle.x, middle.y), color_of_eye[eye]);
            }
            return;
        }
        if (output == Output::cardboard) {
            gui.fill({middle.x - 58, middle.y - 32, 116, 64}, IM_COL32(190, 150, 100, 255), 8);
        } else {
            draw_monitor(gui, middle, panel);
        }
        const std::vector<Rect> parts = parts_of(output);
        for (std::size_t part = 0; part < parts.size(); ++part)
            gui.fill(parts[part].moved(middle.x, middle.y), color_of_eye[part % 2]);
        for (int side = 0; parts.empty() && side < 2; ++side)
            gui.disc({middle.x - 26 + 52 * side, middle.y - 5}, 18,
                     color_of_eye[output == Output::cross_eyed ? 1 - side : side]);
    };
}

}  // namespace stereoshim::card
