#include "shim/sources/passes.hpp"

#include "shim/sources/eye_camera.hpp"
#include "shim/targets/fan_out.hpp"
#include "shim/tracking/rewind.hpp"
#include "shim/tracking/shader_writes.hpp"

namespace stereoshim::mono {

void Passes::draw_left() const {
    gl::BorrowedState borrowed;
    if (may_spill())
        atlas_.confine(borrowed, bound_.context().capabilities(), 0, state_.switches.scissor);
    draw_to_selection(bound_, content_, command_);
    release_bitmaps();
}

bool Passes::draw_both(const RightEye& right) {
    gl::BorrowedState batch;
    if (state_.shaders.reads_column || !state_.sampled.empty()) {
        if (right.shift) bound_.rule_out_batches();
    } else if (!bound_.is_window()) {
        atlas_ = bound_.batch(batch);
    }

    Context& context = bound_.context();
    const bool rewinds = context.capabilities().fixed_function && needs_rewinding(content_);
    if (!rewinds && !(state_.shaders.may_write && shaders_may_write(context))) {
        draw_left();
        draw_right(right);
        return true;
    }
    bool is_drawn = false;
    {
        gl::BorrowedState borrowed;
        is_drawn = !rewinds || rewind_at_end(borrowed, content_);
        divert_shader_writes(borrowed, context);
        if (is_drawn) draw_right(right);
    }
    draw_left();
    return is_drawn;
}

/// Whether it takes a scissor box to keep the draw out of the other eye.
bool Passes::may_spill() const {
    if (!atlas_.is_double()) return false;
    const Rect& viewport = state_.viewport;
    // A shader can make points of any size, but triangles end at the viewport.
    const bool has_triangles = content_.mode >= GL_TRIANGLES && content_.mode <= GL_POLYGON &&
                               !state_.shaders.makes_primitives;
    return content_.kind != Content::Kind::geometry ||
           (state_.shaders.moves_vertices && !has_triangles) || viewport.x < 0 ||
           viewport.width > atlas_.window.width - viewport.x;
}

void Passes::draw_right(const RightEye& right) const {
    const gl::Capabilities& capabilities = bound_.context().capabilities();
    const int origin = right.takes_detour ? 0 : atlas_.right_origin;
    gl::BorrowedState borrowed;
    bound_.context().stop_counting(borrowed);
    bound_.enter_right_eye(borrowed);
    if (atlas_.is_double()) {
        const gl::ScissorState& scissor = state_.switches.scissor;
        if (scissor.is_on || may_spill()) atlas_.confine(borrowed, capabilities, origin, scissor);
        borrowed.move_viewport(capabilities, state_.switches.viewport, origin);
    }
    bind_right_eyes(borrowed, capabilities, state_.sampled);
    if (right.shift) move_camera(borrowed, bound_.context(), state_, *right.shift);
    if (content_.kind != Content::Kind::geometry && capabilities.fixed_function)
        move_raster(origin + right.raster_shift);
    right.takes_detour ? draw_right_by_detour() : draw_to_selection(bound_, content_, command_);
    release_bitmaps();
}

/// Mesa 25 holds bitmaps back, and may later draw them within the other eye's scissor box. A clear
/// of nothing makes it draw them now.
void Passes::release_bitmaps() const {
    if (content_.kind != Content::Kind::geometry) gl::Clear(0);
}

void Passes::draw_right_by_detour() const {
    const Rect left =
        content_.kind == Content::Kind::geometry ? state_.area : scissored(atlas_.window);
    const Rect right = left.moved(atlas_.right_origin, 0);
    bound_.work([&](ImageOps& ops) {
        const DrawAttachments target =
            bound_.target().for_drawing(ops, bound_.outputs(), Coverage::partial);
        const auto copy_of = [&](const ImageRef& image) {
            ImageRef copy = bound_.target().spare(ops, image->format());
            ops.copy(*image, right, *copy, left);
            return copy;
        };
        ImageRef depth_stencil;
        for (const ImageRef& image : target.colors.front()) {
            const ImageRef color = copy_of(image);
            if (target.depth_stencil) depth_stencil = copy_of(target.depth_stencil);
            bound_.attach_alone(color, depth_stencil);
            command_();
            ops.copy(*color, left, *image, right);
        }
        if (depth_stencil) ops.copy(*depth_stencil, left, *target.depth_stencil, right);
    });
}

}  // namespace stereoshim::mono
