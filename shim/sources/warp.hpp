#pragma once

#include <cstdint>
#include <vector>

#include "shim/optics/depth.hpp"
#include "shim/support/geometry.hpp"

/// Makes the right eye's view of opaque things from the left eye's colour and depth.
namespace stereoshim::mono {

using ColorWord = std::uint32_t;  ///< Four bytes in any order.

/// Neighbours whose shifts differ by more than this many pixels are not on one surface.
inline constexpr float tear = 0.75F;

/// What a run of draws added to an area of the left eye: the pixels whose depth it changed.
struct Layer {
    Size size;
    DepthScale scale;
    std::vector<ColorWord> colors;
    std::vector<DepthWord> depths;
    std::vector<DepthWord> depths_before;  ///< Empty if all were `cleared`.
    DepthWord cleared = 0;

    [[nodiscard]] bool has(std::size_t pixel) const {
        return (depths[pixel] ^ (depths_before.empty() ? cleared : depths_before[pixel])) &
               depth_bits;
    }
    [[nodiscard]] DepthRange depth_range() const;
};

/// The same area of the right eye.
struct Backdrop {
    std::vector<ColorWord> colors;
    /// Empty if they are the layer's `cleared`, and not wanted back.
    std::vector<DepthWord> depths;
};

/// Draws the layer over the backdrop. `parallax` is in pixels. Where the right eye sees behind a
/// part of the layer, it finds the backdrop, or else more of the farther part.
void warp(const Layer& layer, const Parallax& parallax, Backdrop& backdrop);

/// For want of a true backdrop: paints over the layer's pixels with the colours beside them.
void erase(const Layer& layer, std::vector<ColorWord>& colors);

}  // namespace stereoshim::mono
