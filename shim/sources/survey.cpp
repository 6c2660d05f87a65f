#include "shim/sources/survey.hpp"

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

void Survey::start_frame(bool is_thorough) {
    copies_left_ = copies_per_frame;
    is_thorough_ = is_thorough;
}

void Survey::note_scene_draw(Context& context, Scene& scene, const DrawState& state,
                             const std::optional<DepthScale>& scale) {
    has_bare_scene_ = true;
    bool is_probed = false;
    if (state.writes_depth) {
        is_probed = run_ && scale && run_->scene == &scene && run_->probe.scale.is_like(*scale);
        if (!is_probed) {
            close(context);
            if (scale && copies_left_ > 0 && scene.picture.probes.size() < copies_per_frame)
                open(context, scene, *scale);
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

void Survey::note_flat_draw(Context& context, const DrawState& state) {
    if (state.writes_depth) note_depth_write(context);
    const std::vector<BufferSet>& outputs = context.framebuffer().draw_selection().outputs;
    if (!std::exchange(has_bare_scene_, false)) return;
    bare_colors_ = nullptr;
    if (!is_thorough_ || outputs.empty() || !outputs.front() ||
        copies_left_ <= copies_per_frame / 2)
        return;
    --copies_left_;
    context.work_on(stand_in_, [&](Workbench& bench) {
        const auto buffer = static_cast<Buffer>(std::countr_zero(outputs.front()));
        bare_colors_ = bench.extract(*stand_in_.source(bench, buffer, Reading::samples).color,
                                     whole(stand_in_.size(bench)));
    });
}

void Survey::note_clear(Context& context, const Clearing& clearing) {
    // A run that the last frame left open has been measured.
    if (run_ && !run_->scene->is_on_show()) run_.reset();
    if (!(clearing.buffers & GL_DEPTH_BUFFER_BIT)) return;
    note_depth_write(context);
    // Only these two values are the same in every format.
    if (clearing.area == whole(stand_in_.spread().window) &&
        (clearing.depth == 0.F || clearing.depth == 1.F)) {
        cleared_ = clearing.depth == 0.F ? 0 : depth_bits;
    }
}

void Survey::note_depth_write(Context& context) {
    close(context);
    cleared_.reset();
}

void Survey::complete(Workbench& bench, const Scene& scene, Picture& picture) {
    if (!run_ || run_->scene != &scene) return;
    if (auto probe = finished_probe(bench)) picture.probes.push_back(std::move(*probe));
}

void Survey::open(Context& context, Scene& scene, const DepthScale& scale) {
    context.work_on(stand_in_, [&](Workbench& bench) {
        const Rect area = intersection(scene.picture.viewport, whole(stand_in_.size(bench)));
        if (area.empty()) return;
        --copies_left_;
        const Size size = is_thorough_ ? area.size() : sampled(area.size());
        const ImageRef before =
            cleared_ ? nullptr : bench.extract(*stand_in_.depth_stencil(bench), area, size);
        run_ = {&scene, {area, scale, cleared_.value_or(0), before, nullptr}, size};
    });
}

void Survey::close(Context& context) {
    if (!run_) return;
    context.work_on(stand_in_,
                    [&](Workbench& bench) { complete(bench, *run_->scene, run_->scene->picture); });
    run_.reset();
}

std::optional<DepthProbe> Survey::finished_probe(Workbench& bench) {
    DepthProbe probe = run_->probe;
    if (intersection(probe.area, whole(stand_in_.size(bench))) != probe.area) return std::nullopt;
    probe.after = bench.extract(*stand_in_.depth_stencil(bench), probe.area, run_->size);
    return probe;
}

}  // namespace stereoshim::mono
