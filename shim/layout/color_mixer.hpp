#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shim/layout/anaglyph.hpp"
#include "shim/support/pixels.hpp"

namespace stereoshim {

/// Mixes two rows of pixels by two matrices, with nine table lookups for each pixel.
class ColorMixer {
public:
    /// `floor` is added to each channel of the result.
    ColorMixer(const Anaglyph& matrices, float floor);

    void mix(const Pixel* left, const Pixel* right, int count, Pixel* out) const;

private:
    /// For each channel of each eye and each level: what it adds to the three channels of the
    /// result, side by side in one integer.
    std::array<std::array<std::uint64_t, 256>, 6> terms_{};
    std::uint64_t floor_ = 0;
    const std::vector<std::uint8_t>& levels_;  ///< For each sum.
};

}  // namespace stereoshim
