#include "shim/hooks/drawing.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "shim/buffers/frames.hpp"
#include "shim/host/advice.hpp"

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

void complete(Driver<void()> driver, Completion completion) {
    if (Context* context = any_context()) {
        show_front(*context, completion);
        if (context->observed.shows_at_flush) advice::note_frame(advice::Frame::in_mono_window);
    }
    driver();
}

}  // namespace

void tell_source(Context& context, Content content) {
    StandIn& stand_in = *context.framebuffer().draw().stand_in();
    if (!stand_in.eye_source()) return;
    const auto lock = stand_in.lock();
    stand_in.eye_source()->note_draw(context, content);
}

void prepare_to_read(Reading reading) {
    Context* context = any_context();
    if (context && context->framebuffer().read().is_active()) context->prepare_to_read(reading);
}

void begin(Driver<void(GLenum)> driver, GLenum mode) {
    if (Context* context = context_drawing_to_stand_in(); context && mode <= GL_PATCHES) {
        tell_source(*context, Content::geometry);
        context->prepare_to_draw();
        if (must_repeat_draws(*context)) context->recorder().begin_catching();
    }
    driver(mode);
    if (Context* context = Context::current(); context && mode <= GL_PATCHES) {
        context->observed.in_primitive = true;
    }
}

void end(Driver<void()> driver) {
    driver();
    Context* context = Context::current();
    if (!context) return;
    if (!std::exchange(context->observed.in_primitive, false)) {
        // This list ends a primitive that its caller will begin.
        recorded(stereo_context(), [] { Context::current()->observed.in_primitive = false; });
    } else if (context->recorder().is_catching()) {
        context->recorder().end_catching([context](GLuint list) {
            draw_to_each_image(*context, Repeated::command, [list] { gl::CallList(list); });
        });
    }
}

void copy_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum)> driver, GLint x, GLint y,
                 GLsizei width, GLsizei height, GLenum type) {
    if (recorded(stereo_context(),
                 [=, &driver] { copy_pixels(driver, x, y, width, height, type); })) {
        return;
    }
    gl::BorrowedState state;
    Context* context = any_context();
    if (context && context->framebuffer().draw().is_active()) {
        context->prepare_to_draw();
        if (type == GL_COLOR && context->capabilities().fixed_function) copy_as_fragments(state);
    }
    if (context && context->framebuffer().read().is_active()) {
        // The driver sees two framebuffers, and would not guard against an overlap.
        context->prepare_to_read_copy({x, y, width, height}, type == GL_COLOR);
    }
    draw(driver, x, y, width, height, type);
}

void prepare_named_blit(GLuint& from, GLuint& to) {
    Context* context = any_context();
    if (!context) return;
    const DefaultFramebuffer& framebuffer = context->framebuffer();
    if (to == 0 && framebuffer.draw().stand_in()) {
        context->prepare_to_draw();
        to = framebuffer.draw().framebuffer();
    }
    if (from == 0 && framebuffer.read().stand_in()) {
        context->prepare_to_read(Reading::samples);
        from = framebuffer.read().framebuffer();
    }
}

void flush(Driver<void()> driver) { complete(driver, Completion::flush); }

void finish(Driver<void()> driver) { complete(driver, Completion::finish); }

void suspect_resize(std::optional<Size> reach) {
    Context* context = any_context();
    if (context && context->framebuffer().draw().stand_in()) {
        context->framebuffer().draw().stand_in()->suspect_resize(reach);
    }
}

void viewport(Driver<void(GLint, GLint, GLsizei, GLsizei)> driver, GLint x, GLint y, GLsizei width,
              GLsizei height) {
    const Rect seen = intersection({x, y, width, height}, {0, 0, INT_MAX, INT_MAX});
    suspect_resize(Size{seen.x + seen.width, seen.y + seen.height});
    driver(x, y, width, height);
}

void use_program(Driver<void(GLuint)> driver, GLuint program) {
    // The program decides how the draws after it reach both eyes, so a segment must end here.
    if (!recorded(stereo_context(), [=, &driver] { driver(program); })) driver(program);
}

void enable_indexed(Driver<void(GLenum, GLuint)> driver, GLenum capability, GLuint index) {
    if (capability == GL_BLEND) return set_per_buffer_state(driver, capability, index);
    driver(capability, index);
}

void begin_condition(Driver<void(GLuint, GLenum)> driver, GLuint query, GLenum mode) {
    Context* context = stereo_context();
    if (recorded(context, [=, &driver] { begin_condition(driver, query, mode); })) return;
    driver(query, mode);
    const bool valid = context && mode >= GL_QUERY_WAIT &&
                       mode <= GL_QUERY_BY_REGION_NO_WAIT_INVERTED && gl::IsQuery(query);
    if (valid && !context->observed.condition) context->observed.condition = {query, mode};
}

void end_condition(Driver<void()> driver) {
    Context* context = stereo_context();
    if (recorded(context, [&driver] { end_condition(driver); })) return;
    driver();
    if (context) context->observed.condition.reset();
}

}  // namespace stereoshim::hooks
