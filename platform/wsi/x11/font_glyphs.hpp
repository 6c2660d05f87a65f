#pragma once

#include <vector>

#include "platform/wsi/x11/libraries.hpp"
#include "shim/support/geometry.hpp"

namespace stereoshim::x11 {

struct Glyph {
    Rect box;  ///< From its place on the baseline, with rows counted downwards.
    int advance = 0;
    std::vector<bool> ink;  ///< For each pixel of the box, in reading order.
};

/// Of a font that the program has open on the server that DISPLAY names. Throws a
/// std::runtime_error if there is no such server or font.
std::vector<Glyph> read_glyphs(xcb_font_t font, int first, int count);

}  // namespace stereoshim::x11
