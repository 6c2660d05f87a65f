#include "shim/present/gl_canvas.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim {

GlCanvas::GlCanvas(Surface& surface, std::unique_ptr<GlOutput> output)
    : Canvas(surface), output_(std::move(output)) {
    enter();
    capabilities_ = gl::Capabilities::of_current_context();
    if (!capabilities_.obstacle.empty()) throw std::runtime_error(capabilities_.obstacle);
}

bool GlCanvas::preload(const PairPixels& pixels, Instant until) {
    if (has_preloaded(pixels)) return true;
    ImageOps ops = enter();
    const auto [width, height] = pixels.size();
    if (std::exchange(coming_.serial, pixels.serial) != pixels.serial) {
        coming_.filled_rows = 0;
        for (ImageRef* image : {&coming_.pair.left, &coming_.pair.right}) {
            if (!*image || (*image)->size() != pixels.size())
                *image = ops.create(pixels.size(), {GL_RGBA8, GL_COLOR_ATTACHMENT0});
        }
    }
    // At least one band each time, so that even a slow machine comes to an end.
    constexpr int pixels_in_a_band = 1 << 17;
    do {
        const Eye eye = coming_.filled_rows < height ? left_eye : right_eye;
        const int row = coming_.filled_rows % height;
        const int rows = std::clamp(pixels_in_a_band / width, 1, height - row);
        ops.write(eye == left_eye ? *coming_.pair.left : *coming_.pair.right, {0, row, width, rows},
                  rgba_bytes, pixels.eyes()[eye].flipped().row(row));
        coming_.filled_rows += rows;
    } while (!has_preloaded(pixels) && Clock::now() < until);
    return has_preloaded(pixels);
}

bool GlCanvas::has_preloaded(const PairPixels& pixels) const {
    return !plan().shows_pair() || pixels.is_empty() || shown_.serial == pixels.serial ||
           (coming_.serial == pixels.serial && coming_.filled_rows == 2 * pixels.size().height);
}

void GlCanvas::show(const PairPixels& pixels, const Plan& plan, std::optional<int> swap_interval) {
    ImageOps ops = enter();
    composer_.draw(ops, textures_of(pixels), plan, buffer());
    back_buffer_ = {};
    output_->swap(swap_interval);
}

void GlCanvas::prepare_slot(const PairPixels& pixels, const Layout& layout, int /*slot*/) {
    if (!back_buffer_.becomes(pixels, layout)) return;
    ImageOps ops = enter();
    composer_.draw(ops, textures_of(pixels), layout, buffer());
    // This also waits for a swap that was late, so that two are never queued.
    gl::Finish();
}

void GlCanvas::submit_prepared(Field field) {
    enter();
    back_buffer_ = {};
    output_->swap_in(field);
}

ImageOps GlCanvas::enter() {
    if (!output_->make_current()) throw SurfaceGone();
    group_->objects().collect_garbage();
    return {group_, capabilities_};
}

const EyePair& GlCanvas::textures_of(const PairPixels& pixels) {
    if (plan().shows_pair() && shown_.serial != pixels.serial) {
        preload(pixels, Instant::max());
        std::swap(shown_, coming_);
    }
    return shown_.pair;
}

GlComposer::Buffer GlCanvas::buffer() const {
    return output_->is_double_buffered() ? GlComposer::Buffer::back : GlComposer::Buffer::front;
}

}  // namespace stereoshim
