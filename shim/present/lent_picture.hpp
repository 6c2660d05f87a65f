#pragma once

#include <cstdint>

#include "shim/layout/plan.hpp"
#include "shim/present/pair_pixels.hpp"
#include "shim/support/shared_bytes.hpp"

namespace stereoshim {

/// A canvas's picture, while the reader composes in it. That spares a software driver's window a
/// copy of each eye, in time and in memory.
struct LentPicture {
    Plan plan;
    Pixels pixels;       ///< As BGRA.
    SharedBytes memory;  ///< Keeps them if the canvas goes.
    std::uint64_t serial = 0;
    bool is_drawn = false;  ///< It stays false if the pair was out of reach.

    /// Waits until the pair has been drawn.
    void draw(const ImageOps& ops, const EyePair& pair);
    void draw(const PairPixels& pair);
};

}  // namespace stereoshim
