#include "shim/sources/passes.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "shim/buffers/fan_out.hpp"
#include "shim/buffers/rewind.hpp"

namespace stereoshim::mono {

void Passes::draw_left() const {
    gl::BorrowedState borrowed;
    if (may_spill()) spread_.confine(borrowed, context_.capabilities(), 0);
    draw_to_selection(context_, content_, command_);
    release_bitmaps();
}

bool Passes::draw_both(const RightEye& right) const {
    if (!context_.capabilities().fixed_function || !needs_rewinding(content_)) {
        draw_left();
        draw_right(right);
        return true;
    }
    bool is_drawn = false;
    {
        gl::BorrowedState borrowed;
        is_drawn = rewind_at_end(borrowed, content_);
        if (is_drawn) draw_right(right);
    }
    draw_left();
    return is_drawn;
}

/// Whether it takes a scissor box to keep the draw out of the other eye.
bool Passes::may_spill() const {
    const Rect& viewport = state_.viewport;
    return content_.kind != Content::Kind::geometry || state_.shaders.moves_vertices ||
           viewport.x < 0 || viewport.width > spread_.window.width - viewport.x;
}

void Passes::draw_right(const RightEye& right) const {
    const gl::Capabilities& capabilities = context_.capabilities();
    const int origin = right.takes_detour ? 0 : spread_.right_origin;
    gl::BorrowedState borrowed;
    context_.queries().suspend(borrowed, capabilities);
    if (state_.scissors || may_spill()) spread_.confine(borrowed, capabilities, origin);
    borrowed.move_viewport(capabilities, origin);
    if (right.parallax) load_matrix(borrowed, *right.parallax);
    if (content_.kind != Content::Kind::geometry && capabilities.fixed_function)
        move_raster(origin + right.raster_shift);
    right.takes_detour ? draw_right_by_detour() : draw_to_selection(context_, content_, command_);
    release_bitmaps();
}

/// Mesa 25 holds bitmaps back, and may later draw them within the other eye's scissor box. A clear
/// of nothing makes it draw them now.
void Passes::release_bitmaps() const {
    if (content_.kind != Content::Kind::geometry) gl::Clear(0);
}

void Passes::draw_right_by_detour() const {
    DefaultFramebuffer& framebuffer = context_.framebuffer();
    StandIn& stand_in = *framebuffer.draw().stand_in();
    const Rect left =
        content_.kind == Content::Kind::geometry ? state_.area : scissored(spread_.window);
    const Rect right = left.moved(spread_.right_origin, 0);
    context_.work_on(stand_in, [&](Workbench& bench) {
        const EyeTarget target =
            stand_in.target(bench, framebuffer.draw_selection().outputs, Coverage::partial);
        const auto copy_of = [&](const ImageRef& image) {
            ImageRef copy = stand_in.spare(bench, image->format());
            bench.copy(*image, right, *copy, left);
            return copy;
        };
        ImageRef depth_stencil;
        for (const ImageRef& image : target.colors.front()) {
            const ImageRef color = copy_of(image);
            if (target.depth_stencil) depth_stencil = copy_of(target.depth_stencil);
            framebuffer.attach_alone(color, depth_stencil);
            command_();
            bench.copy(*color, left, *image, right);
        }
        if (depth_stencil) bench.copy(*depth_stencil, left, *target.depth_stencil, right);
    });
}

/// The matrix stacks are no help here: the program may have filled them.
void Passes::load_matrix(gl::BorrowedState& borrowed, const Parallax& parallax) const {
    const bool is_modelview = state_.projection->is_in_modelview();
    const GLenum mode = is_modelview ? GL_MODELVIEW : GL_PROJECTION;
    glm::mat4 before(1);
    gl::GetFloatv(is_modelview ? GL_MODELVIEW_MATRIX : GL_PROJECTION_MATRIX,
                  glm::value_ptr(before));
    const auto load = [mode](const glm::mat4& matrix) {
        const GLenum programs_mode = gl::integer(GL_MATRIX_MODE);
        gl::MatrixMode(mode);
        gl::LoadMatrixf(glm::value_ptr(matrix));
        gl::MatrixMode(programs_mode);
    };
    borrowed.at_end([load, before] { load(before); });
    load(state_.projection->for_right_eye(parallax));
}

}  // namespace stereoshim::mono
