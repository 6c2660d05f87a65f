#pragma once

#include <cstdlib>

#include "shim/support/pixels.hpp"

/// Comparing small parts of two eyes, which is how the parallax of a finished pair is measured.
namespace stereoshim::optics {

/// A patch lies around the left border of its place's pixel.
inline constexpr Size patch_size{12, 11};
/// How far a patch may lie to one side of the edge that it stands for.
inline constexpr int most_aside = 5;

inline int color_difference(const std::uint8_t* a, const std::uint8_t* b) {
    return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]);
}

/// An eye, blurred a little so that the steps of lines and the noise of JPEG count for less. A
/// patch may lie anywhere in it.
class SmoothEye {
public:
    explicit SmoothEye(const ConstPixels& picture);

    [[nodiscard]] Size size() const { return size_; }
    /// The border pixels repeat for as far as a patch can reach. Alpha is 0.
    [[nodiscard]] const std::uint8_t* at(Point place) const {
        return padded_.view().row(place.y + margin) + 4 * (place.x + margin);
    }
    [[nodiscard]] int step(Point from, Point to) const {
        return color_difference(at(from), at(to));
    }

private:
    static constexpr int margin = patch_size.width / 2 + most_aside + 1;

    Size size_;
    Bitmap padded_;
};

/// The sum of the differences between two patches. It stops counting past `enough`.
int difference(const SmoothEye& a, Point in_a, const SmoothEye& b, Point in_b, int enough);

/// How much a patch changes when it moves by `step`. Two views of one thing differ by about half of
/// that, because parallax is no whole number of pixels.
int contrast(const SmoothEye& eye, Point place, Point step);

/// From turn 1 on: 0, -1, 1, -2, 2 and so on.
inline int outwards(int turn) { return turn % 2 ? turn / 2 : -turn / 2; }

/// How far apart the two views of a thing are looked for.
inline int parallax_reach(Size size) { return size.width / 4; }

}  // namespace stereoshim::optics
