#pragma once

#include <array>

#include "shim/optics/patches.hpp"

/// A coarse look at a pair, from landmarks: some hundred patches that are spread over an area.
/// They are looked for in the neighbouring rows too, and however much they differ.
namespace stereoshim::optics {

struct VerticalParallax {
    int typical = 0;  ///< How many rows lower the right eye shows the scene as a whole.
    int wide = 0;     ///< The same where it is greater, but still holds for a fifth of it.
    Rect place;       ///< Where it is that great.
};

VerticalParallax vertical_parallax(const SmoothEye& left, const SmoothEye& right, const Rect& area);

/// How much light the right eye has for each unit in the left, in red, green and blue. It is the
/// median over the landmarks that have light in the channel, and 1 if too few do.
std::array<double, 3> brightness_ratios(const SmoothEye& left, const SmoothEye& right,
                                        const Rect& area, int rows_lower);

}  // namespace stereoshim::optics
