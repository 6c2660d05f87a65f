#pragma once

#include <vector>

#include "shim/optics/contours.hpp"

namespace stereoshim::optics {

struct EdgeMatches {
    std::vector<Match> matches;
    /// The share of the edges that look like something in the other eye, by chance or not.
    double share_alike = 1;
};

/// Follows every edge in an area of the left eye into the right, whose picture lies `rows_lower`.
/// A match must lead back to where it started, and hold for several rows of its edge. Of places
/// that look alike, it takes the one that needs the least depth.
EdgeMatches match_edges(const SmoothEye& left, const SmoothEye& right, const Rect& area,
                        int rows_lower);

}  // namespace stereoshim::optics
