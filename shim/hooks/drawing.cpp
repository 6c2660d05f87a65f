#include "shim/hooks/drawing.hpp"

#include <algorithm>
#include <climits>

#include "shim/buffers/frames.hpp"
#include "shim/host/advice.hpp"

namespace stereoshim::hooks {
namespace {

void complete(Driver<void()> driver, Completion completion) {
    if (Context* context = any_context()) {
        show_front(*context, completion);
        if (context->observed.shows_at_flush) advice::note_frame(advice::Frame::in_mono_window);
    }
    driver();
}

}  // namespace

void draw_content(Context& context, const Content& content, const Command& command) {
    ListRecorder& recorder = context.recorder();
    if (!context_drawing_to_stand_in()) {
        note_draw_elsewhere(context);
        recorder.admit(content);
        command();
    } else if (!source_of(context)) {
        recorder.admit(content);
        draw_to_selection(context, content, command);
    } else if (recorder.is_recording()) {
        recorder.begin_catching(content);
        command();
        recorder.end_catching(call_segment);
    } else {
        tell_source(context, [&](EyeSource& source) { source.draw(context, content, command); });
    }
}

void call_segment(const Segment& segment) {
    const auto call = [&segment] { gl::CallList(segment.name); };
    segment.content.draws() ? draw_with(segment.content, call) : call();
}

void note_draw_elsewhere(Context& context) {
    if (source_of(context) && context.recorder().executes()) advice::note_drawing_offscreen();
}

void in_each_eye(Context& context, const std::function<void(int)>& command) {
    const Spread spread = context.framebuffer().draw().stand_in()->spread();
    for (const int origin : spread.origins()) {
        gl::BorrowedState state;
        if (spread.is_double()) spread.confine(state, context.capabilities(), origin);
        if (origin != 0) context.queries().suspend(state, context.capabilities());
        command(origin);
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
    change_state(driver, x, y, width, height);
}

void use_program(Driver<void(GLuint)> driver, GLuint program) {
    // The program decides how the draws after it reach both eyes, so a segment must end here.
    if (!recorded(stereo_context(), [=, &driver] { driver(program); })) driver(program);
}

void enable_indexed(Driver<void(GLenum, GLuint)> driver, GLenum capability, GLuint index) {
    if (capability == GL_BLEND) return set_per_buffer_state(driver, capability, index);
    change_state(driver, capability, index);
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
