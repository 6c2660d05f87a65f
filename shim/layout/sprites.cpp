#include "shim/layout/sprites.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "shim/layout/lettering.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

constexpr Pixel opaque_white = 0xffffffff;
constexpr int line_height = letter_height + 2;

Pixel* pixel_in(const Pixels& picture, int x, int y) {
    return reinterpret_cast<Pixel*>(picture.row(y)) + x;
}

Bitmap draw_arrow() {
    constexpr std::array<std::string_view, 18> rows{
        "##",       "#.#",       "#..#",       "#...#",       "#....#",       "#.....#",
        "#......#", "#.......#", "#........#", "#.........#", "#..........#", "#......######",
        "#...#..#", "#..# #..#", "#.#  #..#",  "##    #..#",  "      #..#",   "       ##",
    };
    Bitmap arrow({14, static_cast<int>(rows.size())});
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            if (rows[y][x] == ' ') continue;
            *pixel_in(arrow.pixels(), x, y) = rows[y][x] == '#' ? opaque_black : opaque_white;
        }
    }
    return arrow;
}

/// Lines break at a newline, and between words where they would be too wide. What follows a tab
/// stands in a second column.
std::vector<Rect> set_lines(std::string_view text, int widest, int& lines) {
    constexpr int tab_stop = 100;
    constexpr int space = 4;
    std::vector<Rect> strokes;
    for (const std::string& line : split(text.substr(0, 1000), '\n')) {
        int x = 0;
        for (const std::string& cell : split(line, '\t')) {
            if (x > 0) x = std::max(x, tab_stop);
            for (const std::string& word : split(cell, ' ')) {
                const std::vector<Rect> letters = strokes_of(word.substr(0, 200));
                if (x > 0 && x + width_of(letters) > widest)
                    std::tie(x, lines) = std::pair(0, lines + 1);
                for (const Rect& stroke : letters)
                    strokes.push_back(stroke.moved(x, lines * line_height));
                x += width_of(letters) + space;
            }
        }
        ++lines;
    }
    return strokes;
}

/// Strokes are an even number of pixels wide, so that each eye of a weave gets all of them.
Bitmap draw_label(std::string_view text, int room) {
    constexpr int margin = 3;
    int lines = 0;
    const std::vector<Rect> strokes =
        set_lines(text, std::clamp(room / 2 - 2 * margin, 150, 400), lines);
    const Size size{width_of(strokes) + 2 * margin,
                    (lines - 1) * line_height + letter_height + 2 * margin};
    const int scale = lines == 1 && size.width * 8 <= room ? 4 : 2;
    Bitmap label({size.width * scale, size.height * scale});
    std::fill_n(pixel_in(label.pixels(), 0, 0), label.size().area(), opaque_black);
    for (const Rect& stroke : strokes) {
        const Rect area = intersection(stroke.moved(margin, margin), whole(size));
        for (int y = area.y * scale; y < (area.y + area.height) * scale; ++y) {
            std::fill_n(pixel_in(label.pixels(), area.x * scale, y), area.width * scale,
                        opaque_white);
        }
    }
    return label;
}

/// Where a place in the picture is in a pane, before any mirror.
Point point_in(const Pane& pane, glm::dvec2 place) {
    const glm::dvec2 pixel = pane.lens
                                 ? pane.lens->pixel_at(place)
                                 : place * glm::dvec2(pane.picture.width, pane.picture.height);
    return {static_cast<int>(std::floor(pixel.x)), static_cast<int>(std::floor(pixel.y))};
}

/// Squeezes the picture, cuts it to the pane, and mirrors it with the pane.
void stamp(Layout& layout, const Pane& pane, const ConstPixels& picture, Point corner) {
    const Size squeeze = layout.squeeze;
    const Rect all{corner.x, corner.y, picture.size.width / squeeze.width,
                   picture.size.height / squeeze.height};
    Rect seen = intersection(all, whole(pane.area.size()));
    if (seen.empty()) return;

    Bitmap image(seen.size());
    const Pixels rows = pane.mirror == Mirror::vertical ? image.pixels().flipped() : image.pixels();
    for (int y = 0; y < seen.height; ++y) {
        const int top = (seen.y - all.y + y) * squeeze.height;
        const std::uint8_t* first = picture.row(top) + (seen.x - all.x) * squeeze.width * 4;
        const std::uint8_t* last =
            first + (squeeze.height - 1) * picture.stride + (squeeze.width - 1) * 4;
        for (int byte = 0; byte < seen.width * 4; ++byte) {
            const int from = byte / 4 * squeeze.width * 4 + byte % 4;
            rows.row(y)[byte] = (first[from] + last[from] + 1) / 2;
        }
        if (pane.mirror == Mirror::horizontal)
            std::reverse(pixel_in(rows, 0, y), pixel_in(rows, seen.width, y));
    }
    if (pane.mirror == Mirror::horizontal) seen.x = pane.area.width - seen.x - seen.width;
    if (pane.mirror == Mirror::vertical) seen.y = pane.area.height - seen.y - seen.height;
    layout.sprites.push_back({{pane.area.x + seen.x, pane.area.y + seen.y}, std::move(image)});
}

}  // namespace

void add_notice(Layout& layout, std::string_view text) {
    for (const Pane& pane : layout.panes) {
        const Bitmap label = draw_label(text, pane.picture.width * layout.squeeze.width);
        Point corner = point_in(pane, {0.5, pane.lens ? 0.5 : 0.05});
        corner.x -= label.size().width / layout.squeeze.width / 2;
        if (!pane.lens) corner.x = std::max(corner.x, 0);  // Too long a line loses its end.
        stamp(layout, pane, label.view(), corner);
    }
}

void add_pointer(Layout& layout, glm::dvec2 place) {
    const Bitmap arrow = draw_arrow();
    const bool panes_have_one_eye = !layout.weave && !layout.anaglyph;
    for (const Pane& pane : layout.panes) {
        const double shift =
            panes_have_one_eye ? 1.0 * layout.shift[pane.eye] / layout.size.width : 0;
        stamp(layout, pane, arrow.view(), point_in(pane, {place.x + shift, place.y}));
    }
}

}  // namespace stereoshim
