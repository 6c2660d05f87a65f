#pragma once

#include <array>
#include <vector>

#include "shim/support/pixels.hpp"

namespace stereoshim::verdict {

/// Where the other eye may show a pixel, from the pixel's own place.
struct Offsets {
    int least_columns = 0;
    int most_columns = 0;
    int rows = 0;

    [[nodiscard]] Offsets reversed() const { return {-most_columns, -least_columns, -rows}; }
};

/// Neighbouring pixels.
struct Blot {
    Rect bounds;
    int pixels = 0;
};

/// For the left eye and the right: the largest part whose colours the other eye lacks, where
/// nothing could be hiding it. The offsets are those from the left eye.
std::array<Blot, 2> largest_unshared_parts(const ConstPixels& left, const ConstPixels& right,
                                           const Offsets& offsets);

/// The parts of an eye whose colours the other has nowhere, away from the borders.
std::vector<Blot> parts_in_lacking_colors(const ConstPixels& eye, const ConstPixels& other,
                                          const Offsets& offsets);

}  // namespace stereoshim::verdict
