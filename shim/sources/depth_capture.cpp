#include "shim/sources/depth_capture.hpp"

#include <bit>
#include <utility>

namespace stereoshim::mono {
namespace {

/// A program may alternate between scene and overlay thousands of times in a frame.
constexpr int copies_per_frame = 16;

/// Enough pixels to find a small thing, and few enough to read in no time.
Size sampled(Size size) {
    constexpr double samples = 150'000;
    const int step =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.area()) / samples)));
    return {(size.width + step - 1) / step, (size.height + step - 1) / step};
}

}  // namespace

void DepthCapture::start_frame(bool is_thorough) {
    copies_left_ = copies_per_frame;
    is_thorough_ = is_thorough;
}

void DepthCapture::note_scene_draw(BoundTarget& bound, Scene& scene, const DrawState& state,
                                   const std::optional<DepthScale>& scale) {
    has_bare_scene_ = true;
    bool is_probed = false;
    if (state.writes_depth) {
        is_probed = run_ && scale && run_->scene == &scene && run_->probe.scale.is_like(*scale);
        if (!is_probed) {
            close(bound);
            if (scale && copies_left_ > 0 && scene.picture.probes.size() < copies_per_frame)
                open(bound, scene, *scale);
            is_probed = run_.has_value();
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
    if (!is_thorough_ || outputs.empty() || !outputs.front() ||
        copies_left_ <= copies_per_frame / 2)
        return;
    --copies_left_;
    bound.work([&](ImageOps& ops) {
        const auto buffer = static_cast<Buffer>(std::countr_zero(outputs.front()));
        bare_colors_ = ops.extract(*bound.target().for_reading(ops, buffer, Reading::samples).color,
                                   whole(bound.target().size(ops)));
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

void DepthCapture::complete(ImageOps& ops, EyeTarget& target, const Scene& scene,
                            Picture& picture) {
    if (!run_ || run_->scene != &scene) return;
    if (auto probe = finished_probe(ops, target)) picture.probes.push_back(std::move(*probe));
}

void DepthCapture::open(BoundTarget& bound, Scene& scene, const DepthScale& scale) {
    bound.work([&](ImageOps& ops) {
        const Rect area = intersection(scene.picture.viewport, whole(bound.target().size(ops)));
        if (area.empty()) return;
        --copies_left_;
        const Size size = is_thorough_ ? area.size() : sampled(area.size());
        const ImageRef before =
            cleared_ ? nullptr : ops.extract(*bound.target().depth_stencil(ops), area, size);
        run_ = {&scene, {area, scale, cleared_.value_or(0), before, nullptr}, size};
    });
}

void DepthCapture::close(BoundTarget& bound) {
    if (!run_) return;
    bound.work(
        [&](ImageOps& ops) { complete(ops, bound.target(), *run_->scene, run_->scene->picture); });
    run_.reset();
}

std::optional<DepthProbe> DepthCapture::finished_probe(ImageOps& ops, EyeTarget& target) {
    DepthProbe probe = run_->probe;
    if (intersection(probe.area, whole(target.size(ops))) != probe.area) return std::nullopt;
    probe.after = ops.extract(*target.depth_stencil(ops), probe.area, run_->size);
    return probe;
}

}  // namespace stereoshim::mono
