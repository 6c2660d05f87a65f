#pragma once

#include <vector>

#include "shim/layout/row_sampler.hpp"

namespace stereoshim {

/// The rows of one eye, filtered for a weave that is smoothed.
class Smoother {
public:
    Smoother(const Weave& weave, Size pane) : weave_(weave), pane_(pane) {}

    /// Valid until the next call.
    const Pixel* row(RowSampler& sampler, int y);

private:
    Weave weave_;
    Size pane_;
    std::vector<Pixel> beside_;
    std::vector<Pixel> row_;
};

}  // namespace stereoshim
