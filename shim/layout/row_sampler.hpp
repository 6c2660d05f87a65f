#pragma once

#include <vector>

#include "shim/layout/eye_rows.hpp"
#include "shim/layout/layout.hpp"

namespace stereoshim {

/// The rows of one eye as a pane shows them: scaled, shifted, mirrored or bent by a lens.
class RowSampler {
public:
    /// `shift` is a share of the width.
    RowSampler(EyeRows& source, const Pane& pane, double shift);

    /// Valid until the next call.
    const Pixel* row(int y);

private:
    /// A source pixel along one axis, and its share of 256.
    struct Weight {
        int index;
        unsigned share;
    };
    /// For each pixel of the pane, the same number of weights.
    struct Filter {
        std::vector<Weight> weights;
        int per_pixel = 0;
    };

    static Filter make_filter(int length, int picture, int source, int taps, bool mirrored,
                              double shift);
    const Pixel* source_row(int y);
    void sample_through_lens(int y);

    EyeRows& source_;
    Size size_;  ///< Of the source.
    const Pane& pane_;
    double shift_;
    enum class Across { same, halved, filtered } across_ = Across::filtered;
    Filter columns_;
    Filter rows_;
    std::vector<std::uint16_t> sums_;
    std::vector<Pixel> blended_;
    std::vector<Pixel> row_;
};

}  // namespace stereoshim
