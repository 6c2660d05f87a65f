#include "shim/sources/reprojection.hpp"

#include <utility>

namespace stereoshim::mono {

bool Reprojection::is_owed(const Terms& terms) const {
    return owed_ && owed_->scene == terms.scene && owed_->area == terms.area &&
           owed_->buffers == terms.buffers && owed_->scale.is_like(terms.scale);
}

void Reprojection::owe(Workbench& bench, const Terms& terms, std::optional<DepthWord> cleared) {
    layer_.size = terms.area.size();
    layer_.scale = terms.scale;
    layer_.cleared = cleared.value_or(0);
    layer_.depths_before.clear();
    if (!cleared)
        read_depths(bench, *stand_in_.depth_stencil(bench), terms.area, layer_.depths_before);
    owed_ = terms;
    ++terms.scene->reprojections;
}

bool Reprojection::settle(Workbench& bench, bool is_last_of_frame) {
    const Terms terms = *std::exchange(owed_, std::nullopt);
    const EyeTarget target = stand_in_.target(bench, {terms.buffers}, Coverage::partial);
    const Spread spread = stand_in_.spread();
    if (!spread.is_double() || intersection(terms.area, whole(spread.window)) != terms.area)
        return false;

    const Rect left = terms.area;
    const Rect right = left.moved(spread.right_origin, 0);
    read_depths(bench, *target.depth_stencil, left, layer_.depths);
    Scene& scene = *terms.scene;
    if (!std::exchange(scene.is_committed, true)) scene.correct(layer_.depth_range());
    const Parallax in_pixels{scene.picture.parallax.gain * scene.picture.viewport.width,
                             scene.picture.parallax.screen};

    // A program that only flushed may well go on drawing against these depths.
    const bool keeps_depth = !is_last_of_frame || (terms.buffers & front_buffers);
    for (const ImageRef& color : target.colors.front()) {
        backdrop_.depths.clear();
        if (keeps_depth || !layer_.depths_before.empty())
            read_depths(bench, *target.depth_stencil, right, backdrop_.depths);
        read_colors(bench, *color, left, layer_.colors);
        read_colors(bench, *color, right, backdrop_.colors);
        warp(layer_, in_pixels, backdrop_);
        write_colors(bench, *color, right, backdrop_.colors);
    }
    if (keeps_depth && !target.colors.front().empty()) {
        bench.write(*target.depth_stencil, right, lossless_packing(target.depth_stencil->format()),
                    backdrop_.depths.data());
    }
    return true;
}

}  // namespace stereoshim::mono
