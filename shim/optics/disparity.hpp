#pragma once

#include <array>
#include <vector>

#include "shim/optics/edge_matching.hpp"
#include "shim/optics/landmarks.hpp"

namespace stereoshim::optics {

/// How the two eyes of a finished pair differ. Lengths are in pixels.
struct Disparity {
    std::vector<Match> matches;
    int nearest = 0;  ///< The least parallax of the matches; 0 if there are none.
    int farthest = 0;
    double share_of_edges_alike = 1;
    VerticalParallax vertical;
    std::array<double, 3> brightness_ratios{1, 1, 1};
};

/// Measures what lies in an area of the left eye.
Disparity measure(const ConstPixels& left, const ConstPixels& right, const Rect& area);

}  // namespace stereoshim::optics
