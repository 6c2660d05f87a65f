#include "shim/session/eye_copies.hpp"

#include <algorithm>
#include <climits>

#include "shim/targets/fan_out.hpp"
#include "shim/tracking/rewind.hpp"

namespace stereoshim {
namespace {

/// Where it can, Mesa turns glCopyPixels into a blit that encodes sRGB unasked, unless the target
/// is a window. An alpha test that passes everything rules that out.
void copy_as_fragments(gl::BorrowedState& state) {
    if (gl::IsEnabled(GL_ALPHA_TEST)) return;
    GLfloat reference = 0;
    gl::GetFloatv(GL_ALPHA_TEST_REF, &reference);
    state.at_end([reference, function = gl::integer(GL_ALPHA_TEST_FUNC)] {
        gl::AlphaFunc(function, reference);
        gl::Disable(GL_ALPHA_TEST);
    });
    gl::AlphaFunc(GL_GEQUAL, 0);
    gl::Enable(GL_ALPHA_TEST);
}

/// Of the columns from `x` on, those that lie before the right eye.
GLsizei columns_in_picture(const EyeAtlas& atlas, GLint x, GLsizei width) {
    if (!atlas.is_double()) return width;
    const std::int64_t room = std::max<std::int64_t>(std::int64_t{atlas.window.width} - x, 0);
    return static_cast<GLsizei>(std::min<std::int64_t>(width, room));
}

/// The atlas of what a command reads; a single one unless that is the stand-in.
EyeAtlas atlas_to_read(DefaultFramebuffer& framebuffer, bool reads_stand_in, Reading reading) {
    if (!reads_stand_in) return {};
    framebuffer.prepare_to_read(reading);
    return framebuffer.read().stand_in()->atlas();
}

void prepare_to_copy_into(Dispatcher& dispatcher, GLbitfield buffers) {
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    dispatcher.tell_source(
        [&](EyeSource& source) { source.prepare_to_copy(framebuffer, buffers); });
    framebuffer.prepare_to_draw(Coverage::partial);
}

}  // namespace

GLsizei prepare_to_read_pixels(DefaultFramebuffer& framebuffer, gl::BorrowedState& state, GLint x,
                               GLsizei width, GLenum format) {
    const bool is_color =
        format != GL_DEPTH_COMPONENT && format != GL_STENCIL_INDEX && format != GL_DEPTH_STENCIL;
    const EyeAtlas atlas = atlas_to_read(
        framebuffer, true, is_color ? Reading::resolved_color : Reading::resolved_all);
    const GLsizei columns = columns_in_picture(atlas, x, width);
    if (columns != width && !gl::integer(GL_PACK_ROW_LENGTH))
        state.pixel_store(GL_PACK_ROW_LENGTH, width);
    return columns;
}

void copy_pixels_in_each_eye(Dispatcher& dispatcher, const Rect& area, GLenum type,
                             const std::function<void(const Rect&)>& copy) {
    if (!dispatcher.context().capabilities().fixed_function) return copy(area);
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    const bool draws = framebuffer.draw().is_active();
    const bool reads = framebuffer.read().is_active();

    gl::BorrowedState state;
    if (draws) {
        prepare_to_copy_into(dispatcher,
                             type == GL_COLOR ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT);
        if (type == GL_COLOR) copy_as_fragments(state);
    }
    const EyeAtlas from = atlas_to_read(framebuffer, reads, Reading::samples);
    const auto copy_eye = [&](int origin) {
        const Rect of_eye{shifted(area.x, origin ? from.right_origin : 0), area.y,
                          columns_in_picture(from, area.x, area.width), area.height};
        // The driver sees two framebuffers, and would not guard against an overlap.
        if (reads) framebuffer.prepare_to_read_copy(of_eye, type == GL_COLOR);
        if (!draws) return copy(of_eye);

        const Content pixels{Content::Kind::pixels};
        gl::BorrowedState raster;
        if (origin != 0 && !rewind_at_end(raster, pixels)) return;
        move_raster(origin);
        draw_to_selection(framebuffer, pixels, [&] { copy(of_eye); });
    };
    draws ? in_each_eye(framebuffer, copy_eye) : copy_eye(0);
}

void blit_each_eye(Dispatcher& dispatcher, bool reads_stand_in, bool draws_to_stand_in,
                   GLbitfield buffers, const std::function<void(int, int)>& copy) {
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    if (draws_to_stand_in) prepare_to_copy_into(dispatcher, buffers);
    const EyeAtlas from = atlas_to_read(framebuffer, reads_stand_in, Reading::samples);
    if (!draws_to_stand_in) return copy(0, 0);
    in_each_eye(framebuffer, [&](int origin) { copy(origin ? from.right_origin : 0, origin); });
}

}  // namespace stereoshim
