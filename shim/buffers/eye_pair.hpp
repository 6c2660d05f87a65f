#pragma once

#include <memory>

#include "shim/buffers/image.hpp"

namespace stereoshim {

/// One complete frame, where sources and outputs meet. Nothing draws to its images while it exists.
struct EyePair {
    ImageRef left;                 ///< A texture.
    ImageRef right;                ///< The same image, where the eyes are known to be equal.
    std::shared_ptr<Fence> drawn;  ///< Null if the drawing has finished.
    bool drawn_apart = false;      ///< Since the last pair, something was drawn for one eye alone.
};

/// What made a pair complete.
enum class Completion { swap, flush, finish };

}  // namespace stereoshim
