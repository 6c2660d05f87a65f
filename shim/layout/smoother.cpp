#include "shim/layout/smoother.hpp"

#include <algorithm>

#include "shim/layout/row_kernels.hpp"

namespace stereoshim {

const Pixel* Smoother::row(RowSampler& sampler, int y) {
    const int width = pane_.width;
    row_.resize(width);
    Pixel* neighbours = row_.data();  // Their mean.
    if (weave_.by_row) {
        std::copy_n(sampler.row(std::max(y - 1, 0)), width, neighbours);
        rows::average(neighbours, sampler.row(std::min(y + 1, pane_.height - 1)), width,
                      neighbours);
    }
    const Pixel* own = sampler.row(y);
    if (weave_.by_column) {
        beside_.resize(width);
        beside_.front() = mean(own[0], own[std::min(1, width - 1)]);
        beside_.back() = mean(own[std::max(width - 2, 0)], own[width - 1]);
        if (width > 2) rows::average(own, own + 2, width - 2, &beside_[1]);
        if (weave_.by_row) rows::average(beside_.data(), neighbours, width, beside_.data());
        neighbours = beside_.data();
    }
    rows::average(neighbours, own, width, row_.data());
    return row_.data();
}

}  // namespace stereoshim
