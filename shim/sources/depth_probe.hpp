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
    ImageRef after;            ///< Both may be smaller than the area.
    bool is_in_place = false;  ///< `after` is no copy, but the depth buffer itself.

    [[nodiscard]] Size size() const { return is_in_place ? area.size() : after->size(); }
    [[nodiscard]] bool is_full_size() const { return size() == area.size(); }
    /// The same, at the size of a sample.
    [[nodiscard]] DepthProbe shrunk(ImageOps& ops, ImagePool& pool) const;
    /// All but the colours, of a part that lies within size().
    void read(ImageOps& ops, const Rect& part, Layer& layer) const;
    [[nodiscard]] DepthRange measure(ImageOps& ops) const;
};

/// Enough pixels to find a small thing, and few enough to read in no time.
Size size_of_sample(Size size);

/// Whole rows, in parts that take little memory.
std::vector<Rect> bands_of(Size size);

void read_depths(ImageOps& ops, const Image& image, const Rect& area,
                 std::vector<DepthWord>& depths);
void read_colors(ImageOps& ops, const Image& image, const Rect& area,
                 std::vector<ColorWord>& colors);
void write_colors(ImageOps& ops, const Image& image, const Rect& area,
                  const std::vector<ColorWord>& colors);

}  // namespace stereoshim::mono
