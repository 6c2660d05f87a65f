#pragma once

#include <optional>
#include <vector>

#include "shim/images/image_pool.hpp"
#include "shim/sources/warp.hpp"

namespace stereoshim::mono {

/// The depth buffer before and after a run of one scene's draws. What changed belongs to the scene.
struct DepthProbe {
    Rect area;
    DepthScale scale;
    DepthWord cleared = 0;  ///< What all of the area held, if there is no `before`.
    ImageRef before;
    ImageRef after;  ///< Both may be smaller than the area.

    [[nodiscard]] bool is_full_size() const { return after->size() == area.size(); }
    /// The same, at the size of a sample.
    [[nodiscard]] DepthProbe shrunk(ImageOps& ops, ImagePool& pool) const;
    /// All but the colours.
    void read(ImageOps& ops, Layer& layer) const;
};

/// Enough pixels to find a small thing, and few enough to read in no time.
Size size_of_sample(Size size);

void read_depths(ImageOps& ops, const Image& image, const Rect& area,
                 std::vector<DepthWord>& depths);
void read_colors(ImageOps& ops, const Image& image, const Rect& area,
                 std::vector<ColorWord>& colors);
void write_colors(ImageOps& ops, const Image& image, const Rect& area,
                  const std::vector<ColorWord>& colors);

}  // namespace stereoshim::mono
