#include "shim/sources/depth_capture.hpp"

#include <utility>

namespace stereoshim::mono {
namespace {

/// A program may alternate between scene and overlay thousands of times in a frame.
constexpr int copies_per_frame = 16;

}  // namespace

void DepthCapture::start_frame(bool is_thorough) {
    copies_left_ = copies_per_frame;
    is_thorough_ = is_thorough || is_offscreen_;
}

void DepthCapture::note_scene_draw(BoundTarget& bound, Scene& scene, const DrawState& state,
                                   const std::optional<DepthScale>& scale) {
    has_bare_scene_ = true;
    bool is_probed = false;
    if (state.writes_depth) {
        is_probed = run_ && scale && run_->scene == &scene && run_->probe.scale.is_like(*scale);
        if (!is_probed) {
            close(bound);
            if (scale && copies_left_ > 0 && scene.picture.probes.size() < copies_per_frame &&
                bound.can_read_depths())
                open(bound, scene, *scale);
            is_probed = run_.has_value();
            scene.picture.probes_match &= is_probed || !scale;
        } else if (scale->uncertainty < run_->probe.scale.uncertainty) {
            run_->probe.scale = *scale;
        }
        cleared_.reset();
    }
    if (is_probed || !state.footprint || !state.footprint->is_in_view ||
        state.projection->kind() != scene.picture.projection.kind())
        return;
    const bool takes_part = state.tests_depth && (state.writes_depth || state.blends);
    DepthRange& range = takes_part ? scene.picture.unprobed : scene.picture.untested;
    range.add(state.footprint->depths.nearest);
    range.add(state.footprint->depths.farthest);
}

void DepthCapture::note_flat_draw(BoundTarget& bound, const DrawState& state) {
    if (state.writes_depth) note_depth_write(bound);
    const std::vector<BufferSet>& outputs = bound.outputs();
    if (!std::exchange(has_bare_scene_, false)) return;
    bare_colors_ = nullptr;
    if (!is_thorough_ || is_offscreen_ || outputs.empty() || !outputs.front() ||
        copies_left_ <= copies_per_frame / 2)
        return;
    --copies_left_;
    bound.work([&](ImageOps& ops) {
        const DrawAttachments images = bound.target().for_drawing(ops, outputs, Coverage::partial);
        const Rect area = whole(bound.target().size(ops));
        bare_colors_ = pool_.extract(ops, *images.colors.front().front(), area, area.size());
    });
}

void DepthCapture::note_clear(BoundTarget& bound, const Clearing& clearing) {
    // A run that the last frame left open has been measured.
    if (run_ && !run_->scene->is_on_show()) run_.reset();
    if (!(clearing.buffers & GL_DEPTH_BUFFER_BIT)) return;
    note_depth_write(bound);
    // Only these two values are the same in every format.
    if (clearing.area == whole(bound.target().atlas().window) &&
        (clearing.depth == 0.F || clearing.depth == 1.F)) {
        cleared_ = clearing.depth == 0.F ? 0 : depth_bits;
    }
}

void DepthCapture::note_depth_write(BoundTarget& bound) {
    close(bound);
    cleared_.reset();
}

void DepthCapture::complete(ImageOps& ops, EyeTarget& target, const Scene& scene, Picture& picture,
                            bool is_passing) {
    if (!run_ || run_->scene != &scene) return;
    if (auto probe = finished_probe(ops, target, is_passing))
        picture.probes.push_back(std::move(*probe));
}

void DepthCapture::open(BoundTarget& bound, Scene& scene, const DepthScale& scale) {
    bound.work([&](ImageOps& ops) {
        const Rect area = intersection(scene.picture.viewport, whole(bound.target().size(ops)));
        if (area.empty()) return;
        --copies_left_;
        const Size size = is_thorough_ ? area.size() : size_of_sample(area.size());
        const ImageRef before =
            cleared_ ? nullptr : copy_depths(ops, *bound.target().depth_stencil(ops), area, size);
        run_ = {&scene, {area, scale, cleared_.value_or(0), before, nullptr}, size};
    });
}

void DepthCapture::close(BoundTarget& bound) {
    if (!run_) return;
    bound.work([&](ImageOps& ops) {
        Scene& scene = *run_->scene;
        if (auto probe = finished_probe(ops, bound.target()))
            (is_offscreen_ ? scene.offscreen_probes : scene.picture.probes)
                .push_back(std::move(*probe));
    });
    run_.reset();
}

ImageRef DepthCapture::copy_depths(ImageOps& ops, const Image& depths, const Rect& area,
                                   Size size) {
    // An inset's would only push the large ones out of their pool.
    const bool is_inset = area.size().area() * 4 < depths.size().area();
    return (is_inset ? of_insets_ : pool_).extract(ops, depths, area, size);
}

std::optional<DepthProbe> DepthCapture::finished_probe(ImageOps& ops, EyeTarget& target,
                                                       bool in_place) {
    DepthProbe probe = run_->probe;
    const ImageRef depths = target.depth_stencil(ops);
    if (!depths || !whole(target.size(ops)).contains(probe.area)) return std::nullopt;
    probe.is_in_place = in_place && (!probe.before || probe.before->size() == probe.area.size());
    probe.after = probe.is_in_place ? depths : copy_depths(ops, *depths, probe.area, run_->size);
    return probe;
}

}  // namespace stereoshim::mono
