#include "shim/hooks/drawing.hpp"

#include "shim/host/advice.hpp"

namespace stereoshim::hooks {
namespace {

void complete(Driver<void()> driver, Completion completion) {
    if (Dispatcher* dispatcher = Dispatcher::ready()) {
        dispatcher->show_front(completion);
        if (dispatcher->context().observed.shows_at_flush)
            advice::note_frame(advice::Frame::in_mono_window);
    }
    driver();
}

}  // namespace

Context* stereo_context() {
    Dispatcher* dispatcher = Dispatcher::ready();
    return dispatcher && dispatcher->context().group()->is_stereo() ? &dispatcher->context()
                                                                    : nullptr;
}

void flush(Driver<void()> driver) { complete(driver, Completion::flush); }

void finish(Driver<void()> driver) { complete(driver, Completion::finish); }

void note_viewport(const Rect& viewport) {
    advice::note_viewport(viewport);
    Dispatcher* dispatcher = Dispatcher::ready();
    if (dispatcher && dispatcher->session())
        dispatcher->session()->stand_in()->note_viewport(viewport);
}

void viewport(Driver<void(GLint, GLint, GLsizei, GLsizei)> driver, GLint x, GLint y, GLsizei width,
              GLsizei height) {
    note_viewport({x, y, width, height});
    change_state(driver, x, y, width, height);
}

void enable_indexed(Driver<void(GLenum, GLuint)> driver, GLenum capability, GLuint index) {
    if (capability == GL_BLEND) return set_per_buffer_state(driver, capability, index);
    change_state(driver, capability, index);
}

void begin_condition(Driver<void(GLuint, GLenum)> driver, GLuint query, GLenum mode) {
    if (scripted(Listing::scripted, [=, &driver] { begin_condition(driver, query, mode); })) return;
    Context* context = stereo_context();
    const bool valid = context && !context->observed.condition && mode >= GL_QUERY_WAIT &&
                       mode <= GL_QUERY_BY_REGION_NO_WAIT_INVERTED && gl::IsQuery(query);
    if (!valid) return driver(query, mode);
    context->observed.condition = {query, mode, context->queries().has_carried(query)};
    context->observed.condition->has_passed ? context->begin_condition() : driver(query, mode);
}

void end_condition(Driver<void()> driver) {
    if (scripted(Listing::scripted, [&driver] { end_condition(driver); })) return;
    Context* context = stereo_context();
    auto condition = context ? std::exchange(context->observed.condition, {}) : std::nullopt;
    condition && condition->has_passed ? condition->end() : driver();
}

}  // namespace stereoshim::hooks
