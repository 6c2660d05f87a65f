#pragma once

#include <string_view>
#include <vector>

#include "shim/support/geometry.hpp"

namespace stereoshim {

inline constexpr int letter_height = 9;

/// One line of text as rectangles, in which a stroke is 1 wide. Only ASCII shows as itself.
std::vector<Rect> strokes_of(std::string_view text);

int width_of(const std::vector<Rect>& strokes);

}  // namespace stereoshim
