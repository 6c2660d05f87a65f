#include "shim/layout/smoother.hpp"

#include <algorithm>

namespace stereoshim {
namespace {

/// In blocks of a fixed size, which compilers turn into vector instructions.
void mix_in(const Pixel* __restrict other, int count, Pixel* __restrict row) {
    constexpr int block = 8;
    for (; count >= block; count -= block, other += block, row += block) {
        for (int x = 0; x < block; ++x) row[x] = mean(row[x], other[x]);
    }
    for (int x = 0; x < count; ++x) row[x] = mean(row[x], other[x]);
}

}  // namespace

const Pixel* Smoother::row(RowSampler& sampler, int y) {
    const int width = pane_.width;
    row_.resize(width);
    // First the mean of the neighbours.
    if (weave_.by_row) {
        std::copy_n(sampler.row(std::max(y - 1, 0)), width, row_.begin());
        mix_in(sampler.row(std::min(y + 1, pane_.height - 1)), width, row_.data());
    }
    const Pixel* own = sampler.row(y);
    for (int x = 0; weave_.by_column && x < width; ++x) {
        const Pixel beside = mean(own[std::max(x - 1, 0)], own[std::min(x + 1, width - 1)]);
        row_[x] = weave_.by_row ? mean(row_[x], beside) : beside;
    }
    mix_in(own, width, row_.data());
    return row_.data();
}

}  // namespace stereoshim
