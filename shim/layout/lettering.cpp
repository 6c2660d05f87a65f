#include "shim/layout/lettering.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <stb/stb_easy_font.h>

namespace stereoshim {

std::vector<Rect> strokes_of(std::string_view text) {
    std::string ascii(text);
    std::ranges::replace_if(
        ascii, [](char letter) { return letter < ' ' || letter > '~'; }, '?');

    struct Corner {
        float x, y, z, color;
    };
    constexpr std::size_t most_for_a_letter = 16;
    std::vector<std::array<Corner, 4>> quads(ascii.size() * most_for_a_letter);
    quads.resize(stb_easy_font_print(0, 0, ascii.data(), nullptr, quads.data(),
                                     static_cast<int>(quads.size() * sizeof quads.front())));
    std::vector<Rect> strokes;
    strokes.reserve(quads.size());
    for (const auto& [start, across, end, down] : quads) {
        strokes.push_back({static_cast<int>(start.x), static_cast<int>(start.y),
                           static_cast<int>(end.x - start.x), static_cast<int>(end.y - start.y)});
    }
    return strokes;
}

int width_of(const std::vector<Rect>& strokes) {
    int width = 0;
    for (const Rect& stroke : strokes) width = std::max(width, stroke.x + stroke.width);
    return width;
}

}  // namespace stereoshim
