#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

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

    void draw(const PairPixels& pair);
};

/// Composes a pair's images into a lent picture, band by band. The program's thread would only wait
/// for that, so it takes bands too. Each thread needs a context of the pair's group.
class SharedComposing {
public:
    SharedComposing(LentPicture picture, EyePair pair);

    [[nodiscard]] bool wants_help(std::uint64_t serial);
    void help(const ImageOps& ops);
    /// For the reader. Returns once the whole picture has been drawn.
    void finish(const ImageOps& ops);

private:
    static constexpr int bands = 4;

    void compose_bands(const ImageOps& ops, const Layout& layout);
    std::optional<int> take_band();

    const LentPicture picture_;
    const EyePair pair_;
    const bool must_compare_eyes_;

    std::mutex mutex_;
    std::condition_variable band_is_done_;
    int taken_ = 0;
    int done_ = 0;
};

}  // namespace stereoshim
