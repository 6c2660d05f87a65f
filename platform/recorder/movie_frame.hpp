#pragma once

#include <optional>

#include "shim/layout/layout.hpp"

namespace stereoshim::recorder {

/// The picture that a movie shows of a pair. Its sides are even, as the codecs need, and so is the
/// width of each eye: what is left over stays black.
class MovieFrame {
public:
    MovieFrame(const Settings& settings, Size eye);

    void draw(const std::array<Pixels, 2>& eyes);
    [[nodiscard]] ConstPixels picture() const { return picture_.view(); }
    /// Whether neighbouring pixels belong to different eyes.
    [[nodiscard]] bool is_woven() const { return layout_ && layout_->weave; }

private:
    std::optional<Layout> layout_;  ///< Empty for the pair itself.
    Bitmap picture_;
};

}  // namespace stereoshim::recorder
