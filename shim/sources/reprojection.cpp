#include "shim/sources/reprojection.hpp"

#include <utility>

namespace stereoshim::mono {

bool Reprojection::is_owed(const Terms& terms) const {
    return owed_ && owed_->scene == terms.scene && owed_->area == terms.area &&
           owed_->buffers == terms.buffers && owed_->scale.is_like(terms.scale);
}

void Reprojection::owe(ImageOps& ops, EyeTarget& target, const Terms& terms,
                       std::optional<DepthWord> cleared) {
    layer_.size = terms.area.size();
    layer_.scale = terms.scale;
    layer_.cleared = cleared.value_or(0);
    layer_.depths_before.clear();
    if (!cleared) read_depths(ops, *target.depth_stencil(ops), terms.area, layer_.depths_before);
    owed_ = terms;
    ++terms.scene->reprojections;
}

bool Reprojection::draw_right_eye(ImageOps& ops, EyeTarget& target, bool is_last_of_frame) {
    const Terms terms = *std::exchange(owed_, std::nullopt);
    const DrawAttachments images = target.for_drawing(ops, {terms.buffers}, Coverage::partial);
    const EyeAtlas atlas = target.atlas();
    if (!atlas.is_double() || intersection(terms.area, whole(atlas.window)) != terms.area)
        return false;

    const Rect left = terms.area;
    const Rect right = left.moved(atlas.right_origin, 0);
    read_depths(ops, *images.depth_stencil, left, layer_.depths);
    Scene& scene = *terms.scene;
    if (!std::exchange(scene.is_committed, true)) scene.correct(layer_.depth_range());
    const Parallax in_pixels{scene.picture.parallax.gain * scene.picture.viewport.width,
                             scene.picture.parallax.screen};

    // A program that only flushed may well go on drawing against these depths.
    const bool keeps_depth = !is_last_of_frame || (terms.buffers & front_buffers);
    for (const ImageRef& color : images.colors.front()) {
        backdrop_.depths.clear();
        if (keeps_depth || !layer_.depths_before.empty())
            read_depths(ops, *images.depth_stencil, right, backdrop_.depths);
        read_colors(ops, *color, left, layer_.colors);
        read_colors(ops, *color, right, backdrop_.colors);
        warp(layer_, in_pixels, backdrop_);
        write_colors(ops, *color, right, backdrop_.colors);
    }
    if (keeps_depth && !images.colors.front().empty()) {
        ops.write(*images.depth_stencil, right, lossless_packing(images.depth_stencil->format()),
                  backdrop_.depths.data());
    }
    return true;
}

}  // namespace stereoshim::mono
