#include "shim/sources/reprojection.hpp"

#include <utility>

namespace stereoshim::mono {

bool Reprojection::is_owed(const Terms& terms) const {
    return owed_ && owed_->scene == terms.scene && owed_->area == terms.area &&
           owed_->buffers == terms.buffers && owed_->scale.is_like(terms.scale);
}

void Reprojection::owe(ImageOps& ops, EyeTarget& target, const Terms& terms,
                       std::optional<DepthWord> cleared) {
    before_ = {terms.area, terms.scale, cleared.value_or(0), nullptr, nullptr};
    if (!cleared)
        before_.before =
            pool_.extract(ops, *target.depth_stencil(ops), terms.area, terms.area.size());
    owed_ = terms;
    ++terms.scene->reprojections;
}

bool Reprojection::draw_right_eye(ImageOps& ops, EyeTarget& target, bool is_last_of_frame) {
    const Terms terms = *std::exchange(owed_, std::nullopt);
    DepthProbe layer = std::exchange(before_, {});
    const DrawAttachments images = target.for_drawing(ops, {terms.buffers}, Coverage::partial);
    const EyeAtlas atlas = target.atlas();
    const ImageRef right_depths = target.right_eye_of(images.depth_stencil);
    const bool has_right_eye =
        right_depths && (atlas.is_double() || right_depths != images.depth_stencil);
    if (!has_right_eye || !whole(atlas.window).contains(terms.area)) return false;
    if (layer.before && layer.before->group() != ops.group()) return false;

    layer.after = images.depth_stencil;
    layer.is_in_place = true;
    Scene& scene = *terms.scene;
    if (!std::exchange(scene.is_committed, true)) choose_parallax(ops, scene, layer);
    const Parallax in_pixels{scene.picture.parallax.gain * scene.picture.viewport.width,
                             scene.picture.parallax.screen};

    // A program that only flushed may well go on drawing against these depths.
    const bool keeps_depth = !is_last_of_frame || (terms.buffers & front_buffers);
    for (const ImageRef& color : images.colors.front()) {
        const ImageRef right_color = target.right_eye_of(color);
        if (!right_color) return false;
        const WarpImages both{*color, *right_color, *right_depths, atlas.right_origin};
        if (ShaderWarp::suits(ops.capabilities())) {
            if (!shader_ || shader_->group() != ops.group()) shader_.emplace(ops);
            shader_->draw(ops, layer, in_pixels, both);
        } else {
            warp_in_memory(ops, layer, in_pixels, both, keeps_depth);
        }
    }
    return true;
}

/// A GPU is waited for only at a scene's first picture. Later ones are measured after their swap.
void Reprojection::choose_parallax(ImageOps& ops, Scene& scene, const DepthProbe& layer) {
    const bool is_first = !std::exchange(scene.has_been_reprojected, true);
    if (is_first || !ShaderWarp::suits(ops.capabilities())) scene.correct(layer.measure(ops));
}

void Reprojection::warp_in_memory(ImageOps& ops, const DepthProbe& layer, const Parallax& in_pixels,
                                  const WarpImages& images, bool writes_depth) {
    for (const Rect& band : bands_of(layer.size())) {
        const Rect left = band.moved(layer.area.x, layer.area.y);
        const Rect right = left.moved(images.right_origin, 0);
        layer.read(ops, band, layer_);
        backdrop_.depths.clear();
        if (writes_depth || layer.before)
            read_depths(ops, images.right_depths, right, backdrop_.depths);
        read_colors(ops, images.left, left, layer_.colors);
        read_colors(ops, images.right, right, backdrop_.colors);
        warp(layer_, in_pixels, backdrop_);
        write_colors(ops, images.right, right, backdrop_.colors);
        if (writes_depth) {
            ops.write(images.right_depths, right, depth_words(images.right_depths.format()),
                      backdrop_.depths.data());
        }
    }
}

}  // namespace stereoshim::mono
