#include "shim/hooks/copying.hpp"

#include <algorithm>
#include <climits>

#include "shim/buffers/rewind.hpp"

namespace stereoshim::hooks {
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

GLint shifted(GLint x, int origin) { return std::min(x, INT_MAX - origin) + origin; }

/// Of the columns from `x` on, those that lie before the right eye.
GLsizei columns_in_picture(const Spread& spread, GLint x, GLsizei width) {
    if (!spread.is_double()) return width;
    const std::int64_t room = std::max<std::int64_t>(std::int64_t{spread.window.width} - x, 0);
    return static_cast<GLsizei>(std::min<std::int64_t>(width, room));
}

/// The spread of what a command reads; a single one unless that is the stand-in.
Spread spread_to_read(Context& context, bool reads_stand_in, Reading reading) {
    if (!reads_stand_in) return {};
    context.prepare_to_read(reading);
    return context.framebuffer().read().stand_in()->spread();
}

/// Calls copy(origin to read from, origin to draw at) for each eye that it draws to.
void blit_each_eye(Context& context, bool reads_stand_in, bool draws_to_stand_in,
                   GLbitfield buffers, const std::function<void(int, int)>& copy) {
    if (draws_to_stand_in) {
        tell_source(context, [&](EyeSource& source) { source.prepare_to_copy(context, buffers); });
        context.prepare_to_draw();
    }
    const Spread from = spread_to_read(context, reads_stand_in, Reading::samples);
    if (!draws_to_stand_in) return copy(0, 0);
    in_each_eye(context, [&](int origin) { copy(origin ? from.right_origin : 0, origin); });
}

}  // namespace

void prepare_to_read(Reading reading) {
    Context* context = any_context();
    if (context && context->framebuffer().read().is_active()) context->prepare_to_read(reading);
}

GLsizei prepare_to_read_pixels(gl::BorrowedState& state, GLint x, GLsizei width, GLenum format) {
    Context* context = any_context();
    if (!context) return width;
    const bool is_color =
        format != GL_DEPTH_COMPONENT && format != GL_STENCIL_INDEX && format != GL_DEPTH_STENCIL;
    const Spread spread =
        spread_to_read(*context, context->framebuffer().read().is_active(),
                       is_color ? Reading::resolved_color : Reading::resolved_all);
    const GLsizei columns = columns_in_picture(spread, x, width);
    if (columns != width && !gl::integer(GL_PACK_ROW_LENGTH))
        state.pixel_store(GL_PACK_ROW_LENGTH, width);
    return columns;
}

void copy_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum)> driver, GLint x, GLint y,
                 GLsizei width, GLsizei height, GLenum type) {
    if (recorded(stereo_context(),
                 [=, &driver] { copy_pixels(driver, x, y, width, height, type); })) {
        return;
    }
    Context* context = context_on_stand_in();
    if (!context || !context->capabilities().fixed_function)
        return driver(x, y, width, height, type);

    const DefaultFramebuffer& framebuffer = context->framebuffer();
    const bool draws = framebuffer.draw().is_active();
    gl::BorrowedState state;
    if (draws) {
        const GLbitfield buffers = type == GL_COLOR ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT;
        tell_source(*context,
                    [&](EyeSource& source) { source.prepare_to_copy(*context, buffers); });
        context->prepare_to_draw();
        if (type == GL_COLOR) copy_as_fragments(state);
    }
    const Spread from = spread_to_read(*context, framebuffer.read().is_active(), Reading::samples);
    const auto copy = [&](int origin) {
        const Rect area{shifted(x, origin ? from.right_origin : 0), y,
                        columns_in_picture(from, x, width), height};
        // The driver sees two framebuffers, and would not guard against an overlap.
        if (framebuffer.read().is_active()) context->prepare_to_read_copy(area, type == GL_COLOR);
        const auto command = [&] { driver(area.x, area.y, area.width, area.height, type); };
        if (!draws) return command();

        const Content pixels{Content::Kind::pixels};
        gl::BorrowedState raster;
        if (origin != 0 && !rewind_at_end(raster, pixels)) return;
        move_raster(origin);
        draw_to_selection(*context, pixels, command);
    };
    draws ? in_each_eye(*context, copy) : copy(0);
}

void blit(
    Driver<void(GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)> driver,
    GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1, GLint x0, GLint y0, GLint x1,
    GLint y1, GLbitfield buffers, GLenum filter) {
    if (recorded(stereo_context(), [=, &driver] {
            blit(driver, from_x0, from_y0, from_x1, from_y1, x0, y0, x1, y1, buffers, filter);
        })) {
        return;
    }
    const auto copy = [&](int from_origin, int origin) {
        driver(shifted(from_x0, from_origin), from_y0, shifted(from_x1, from_origin), from_y1,
               shifted(x0, origin), y0, shifted(x1, origin), y1, buffers, filter);
    };
    Context* context = context_on_stand_in();
    if (!context) return copy(0, 0);
    const DefaultFramebuffer& framebuffer = context->framebuffer();
    blit_each_eye(*context, framebuffer.read().is_active(), framebuffer.draw().is_active(), buffers,
                  copy);
}

void blit_named(Driver<void(GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint,
                            GLbitfield, GLenum)>
                    driver,
                GLuint from, GLuint to, GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1,
                GLint x0, GLint y0, GLint x1, GLint y1, GLbitfield buffers, GLenum filter) {
    Context* context = context_on_stand_in();
    const bool reads = context && from == 0 && context->framebuffer().read().stand_in();
    const bool draws = context && to == 0 && context->framebuffer().draw().stand_in();
    const auto copy = [&](int from_origin, int origin) {
        driver(reads ? context->framebuffer().read().framebuffer() : from,
               draws ? context->framebuffer().draw().framebuffer() : to,
               shifted(from_x0, from_origin), from_y0, shifted(from_x1, from_origin), from_y1,
               shifted(x0, origin), y0, shifted(x1, origin), y1, buffers, filter);
    };
    context ? blit_each_eye(*context, reads, draws, buffers, copy) : copy(0, 0);
}

}  // namespace stereoshim::hooks
