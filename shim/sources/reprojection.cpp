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
    const ImageRef right_depths = target.right_eye_of(images.depth_stencil);
    const bool has_right_eye =
        right_depths && (atlas.is_double() || right_depths != images.depth_stencil);
    if (!has_right_eye || !whole(atlas.window).contains(terms.area)) return false;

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
        const ImageRef right_color = target.right_eye_of(color);
        if (!right_color) return false;
        backdrop_.depths.clear();
        if (keeps_depth || !layer_.depths_before.empty())
            read_depths(ops, *right_depths, right, backdrop_.depths);
        read_colors(ops, *color, left, layer_.colors);
        read_colors(ops, *right_color, right, backdrop_.colors);
        warp(layer_, in_pixels, backdrop_);
        write_colors(ops, *right_color, right, backdrop_.colors);
    }
    if (keeps_depth && !images.colors.front().empty()) {
        ops.write(*right_depths, right, depth_words(right_depths->format()),
                  backdrop_.depths.data());
    }
    return true;
}

}  // namespace stereoshim::mono
