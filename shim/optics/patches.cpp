#include "shim/optics/patches.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <vector>

namespace stereoshim::optics {
namespace {

/// In the proportions 1 : 2 : 1.
Pixel blurred(Pixel before, Pixel middle, Pixel after) {
    return blend(blend(before, after, 128), middle, 128) & ~opaque_black;
}

}  // namespace

SmoothEye::SmoothEye(const ConstPixels& picture)
    : size_(picture.size), padded_({size_.width + 2 * margin, size_.height + 2 * margin}) {
    const auto row_of = [&](int y) {
        return reinterpret_cast<const Pixel*>(picture.row(std::clamp(y, 0, size_.height - 1)));
    };
    std::vector<Pixel> line(size_.width);
    const auto in_line = [&](int x) { return line[std::clamp(x, 0, size_.width - 1)]; };
    for (int y = -margin; y < size_.height + margin; ++y) {
        const std::array rows{row_of(y - 1), row_of(y), row_of(y + 1)};
        for (int x = 0; x < size_.width; ++x) line[x] = blurred(rows[0][x], rows[1][x], rows[2][x]);
        auto* smooth = reinterpret_cast<Pixel*>(padded_.pixels().row(y + margin));
        for (int x = -margin; x < size_.width + margin; ++x)
            *smooth++ = blurred(in_line(x - 1), in_line(x), in_line(x + 1));
    }
}

int difference(const SmoothEye& a, Point in_a, const SmoothEye& b, Point in_b, int enough) {
    int sum = 0;
    // From the middle outwards, because most patches that differ do so there.
    for (int turn = 1; turn <= patch_size.height && sum <= enough; ++turn) {
        const int y = outwards(turn);
        const std::uint8_t* from_a = a.at({in_a.x - patch_size.width / 2, in_a.y + y});
        const std::uint8_t* from_b = b.at({in_b.x - patch_size.width / 2, in_b.y + y});
        for (int byte = 0; byte < 4 * patch_size.width; ++byte)
            sum += std::abs(from_a[byte] - from_b[byte]);
    }
    return sum;
}

int contrast(const SmoothEye& eye, Point place, Point step) {
    return difference(eye, place, eye, {place.x + step.x, place.y + step.y}, INT_MAX);
}

}  // namespace stereoshim::optics
