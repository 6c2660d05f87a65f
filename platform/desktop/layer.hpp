#pragma once

#include <memory>

#include "platform/desktop/region.hpp"
#include "shim/support/pixels.hpp"

namespace stereoshim::desktop {

/// Pixels that something else owns, at their place on the desktop.
class Layer {
public:
    /// By default they are RGBA, and opaque.
    Layer(const Pixels& pixels, Point corner, pixman_format_code_t format = PIXMAN_x8b8g8r8)
        : image_(pixman_image_create_bits(format, pixels.size.width, pixels.size.height,
                                          reinterpret_cast<std::uint32_t*>(pixels.top_row),
                                          static_cast<int>(pixels.stride)),
                 pixman_image_unref),
          area_(whole(pixels.size).moved(corner.x, corner.y)) {
        if (!image_) throw std::bad_alloc();
    }

    [[nodiscard]] const Rect& area() const { return area_; }

    void paint_over(const Layer& below, const Region& within) const {
        for (const Rect& part : (within & area_).rectangles()) {
            pixman_image_composite32(PIXMAN_OP_OVER, image_.get(), nullptr, below.image_.get(),
                                     part.x - area_.x, part.y - area_.y, 0, 0,
                                     part.x - below.area_.x, part.y - below.area_.y, part.width,
                                     part.height);
        }
    }

private:
    std::unique_ptr<pixman_image_t, decltype(&pixman_image_unref)> image_;
    Rect area_;
};

}  // namespace stereoshim::desktop
