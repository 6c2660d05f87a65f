#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

/// Stereo from programs that know none.
///
/// A *depth* here grows with distance, and in such a way that parallax is linear in it: it is
/// -1 / distance under perspective, and the distance itself in an orthographic view. In both it is
/// also linear in the values of the depth buffer.
namespace stereoshim::mono {

struct DepthRange {
    double nearest = std::numeric_limits<double>::infinity();
    double farthest = -std::numeric_limits<double>::infinity();

    [[nodiscard]] bool empty() const { return !(nearest <= farthest); }
    [[nodiscard]] double length() const { return farthest - nearest; }
    [[nodiscard]] double middle() const { return (nearest + farthest) / 2; }

    void add(double depth) {
        if (std::isfinite(depth)) add({depth, depth});
    }
    void add(const DepthRange& other) {
        nearest = std::min(nearest, other.nearest);
        farthest = std::max(farthest, other.farthest);
    }
};

/// A value of the depth buffer in the upper 24 bits, above the stencil.
using DepthWord = std::uint32_t;
inline constexpr DepthWord depth_bits = 0xffffff00;

/// From the depth buffer's 0 to 1, to depth.
struct DepthScale {
    double offset = 0;
    double slope = 1;
    double uncertainty = 1e-6;  ///< As a share of the slope.

    [[nodiscard]] double at(double value) const { return offset + slope * value; }
    [[nodiscard]] double of(DepthWord word) const {
        return at(static_cast<double>(word & depth_bits) / depth_bits);
    }
    [[nodiscard]] bool is_like(const DepthScale& other) const {
        return std::abs(offset - other.offset) + std::abs(slope - other.slope) <
               std::max(uncertainty, other.uncertainty) * std::abs(slope);
    }
};

/// How far to the right the right eye sees each depth, as a share of the viewport's width.
struct Parallax {
    double gain = 0;
    double screen = 0;  ///< The depth that has none.

    [[nodiscard]] double at(double depth) const { return gain * (depth - screen); }
    bool operator==(const Parallax&) const = default;
};

}  // namespace stereoshim::mono
