#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "shim/support/geometry.hpp"

namespace stereoshim {

/// RGBA as one little-endian word, in which alpha is the highest.
using Pixel = std::uint32_t;
inline constexpr Pixel opaque_black = 0xff000000;

/// The share of `to` is in 256ths.
constexpr Pixel blend(Pixel from, Pixel to, unsigned share) {
    constexpr Pixel alternate = 0x00ff00ff;
    const auto two_channels = [share](Pixel a, Pixel b) {
        return ((a & alternate) * (256 - share) + (b & alternate) * share + 0x00800080) >> 8 &
               alternate;
    };
    return two_channels(from, to) | two_channels(from >> 8, to >> 8) << 8;
}

constexpr Pixel mean(Pixel a, Pixel b) { return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f); }

constexpr bool have_same_color(Pixel a, Pixel b) {
    return (a | opaque_black) == (b | opaque_black);
}

constexpr Pixel with_red_and_blue_swapped(Pixel pixel) {
    return (pixel & 0xff00ff00) | (pixel & 0xff) << 16 | (pixel >> 16 & 0xff);
}

/// A picture in memory that something else owns.
template <class Byte>
struct BasicPixels {
    Byte* top_row = nullptr;
    Size size;
    std::ptrdiff_t stride = 0;  ///< In bytes, to the row below. Negative for GL's order of rows.

    [[nodiscard]] Byte* row(int y) const { return top_row + y * stride; }
    [[nodiscard]] BasicPixels<const Byte> view() const { return {top_row, size, stride}; }
    [[nodiscard]] BasicPixels flipped() const { return {row(size.height - 1), size, -stride}; }
    [[nodiscard]] BasicPixels part(const Rect& area) const {
        return {row(area.y) + 4 * area.x, area.size(), stride};
    }
};
using Pixels = BasicPixels<std::uint8_t>;
using ConstPixels = BasicPixels<const std::uint8_t>;

inline void copy_rows(const ConstPixels& from, const Pixels& to) {
    for (int y = 0; y < to.size.height; ++y) std::copy_n(from.row(y), 4 * to.size.width, to.row(y));
}

/// A picture that owns its pixels, top row first.
class Bitmap {
public:
    explicit Bitmap(Size size = {}) : size_(size), bytes_(size.area() * 4) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Pixels pixels() { return {bytes_.data(), size_, size_.width * 4}; }
    [[nodiscard]] ConstPixels view() const { return {bytes_.data(), size_, size_.width * 4}; }

    bool operator==(const Bitmap&) const = default;

private:
    Size size_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace stereoshim
