#include "shim/hooks/selection.hpp"

#include <span>

#include "shim/host/advice.hpp"

namespace stereoshim::hooks {
namespace {

/// Takes a valid selection. Otherwise the driver's window must get the call, and has the error.
template <class Selection>
bool accepted(DefaultFramebuffer& framebuffer, const std::optional<Selection>& selection) {
    selection ? framebuffer.select(*selection) : framebuffer.step_aside();
    return selection.has_value();
}

void set_draw_buffer(NamedFramebuffer named, GLenum name,
                     const std::function<void(GLenum)>& driver) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher) return driver(name);
    DefaultFramebuffer& framebuffer = dispatcher->framebuffer();
    if (!framebuffer.draw().is_meant_by(named)) {
        if (dispatcher->offscreen().choose_eye(named, name)) return;
        if (left_counterpart(name) != name) advice::note_eye_chosen_in_mono();
        return driver(name);
    }
    const PixelFormat& format = framebuffer.draw().stand_in()->format();
    if (!accepted(framebuffer, select_draw_buffer(name, format))) driver(refused_by_window(name));
}

void set_read_buffer(NamedFramebuffer named, GLenum name,
                     const std::function<void(GLenum)>& driver) {
    note_change_offscreen();
    DefaultFramebuffer* in_use = framebuffer_in_use();
    if (!in_use || !in_use->read().is_meant_by(named)) return driver(name);
    DefaultFramebuffer& framebuffer = *in_use;
    const PixelFormat& format = framebuffer.read().stand_in()->format();
    if (!accepted(framebuffer, select_read_buffer(name, format))) driver(refused_by_window(name));
}

bool is_valid_count(GLsizei count, const GLenum* names) {
    return count == 0 || (names && count > 0 && count <= gl::integer(GL_MAX_DRAW_BUFFERS));
}

void set_draw_buffers(NamedFramebuffer named, GLsizei count, const GLenum* names,
                      const std::function<void(const GLenum*)>& driver) {
    note_change_offscreen();
    if (Dispatcher* dispatcher = Dispatcher::ready();
        dispatcher && dispatcher->offscreen().choice().is_in_use())
        dispatcher->offscreen().choose_eye(named, GL_NONE);
    DefaultFramebuffer* in_use = framebuffer_in_use();
    if (!in_use || !in_use->draw().is_meant_by(named) || !is_valid_count(count, names)) {
        return driver(names);
    }
    const PixelFormat& format = in_use->draw().stand_in()->format();
    const std::span list(names, count);
    if (accepted(*in_use, select_draw_buffers(list, format))) return;
    driver(refused_by_window(list, format).data());
}

}  // namespace

void draw_buffer(Driver<void(GLenum)> driver, GLenum name) {
    if (scripted(Listing::scripted_early, [=, &driver] { draw_buffer(driver, name); })) {
        return;
    }
    set_draw_buffer({}, name, std::cref(driver));
}

void draw_buffers(Driver<void(GLsizei, const GLenum*)> driver, GLsizei count, const GLenum* names) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (dispatcher && dispatcher->scripts(Listing::scripted_early) &&
        is_valid_count(count, names)) {
        return dispatcher->context().recorder().record(
            [&driver, count, copy = std::vector(names, names + count)] {
                draw_buffers(driver, count, copy.data());
            });
    }
    set_draw_buffers({}, count, names, [&](const GLenum* list) { driver(count, list); });
}

void read_buffer(Driver<void(GLenum)> driver, GLenum name) {
    if (scripted(Listing::scripted_early, [=, &driver] { read_buffer(driver, name); })) {
        return;
    }
    set_read_buffer({}, name, std::cref(driver));
}

void named_draw_buffer(Driver<void(GLuint, GLenum)> driver, GLuint framebuffer, GLenum name) {
    set_draw_buffer(framebuffer, name, [&](GLenum buffer) { driver(framebuffer, buffer); });
}

void named_draw_buffers(Driver<void(GLuint, GLsizei, const GLenum*)> driver, GLuint framebuffer,
                        GLsizei count, const GLenum* names) {
    set_draw_buffers(framebuffer, count, names,
                     [&](const GLenum* list) { driver(framebuffer, count, list); });
}

void named_read_buffer(Driver<void(GLuint, GLenum)> driver, GLuint framebuffer, GLenum name) {
    set_read_buffer(framebuffer, name, [&](GLenum buffer) { driver(framebuffer, buffer); });
}

void push_attributes(Driver<void(GLbitfield)> driver, GLbitfield mask) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher || !dispatcher->context().group()->is_stereo()) return driver(mask);
    const bool saves_selection = mask & (GL_COLOR_BUFFER_BIT | GL_PIXEL_MODE_BIT);
    ListRecorder& recorder = dispatcher->context().recorder();
    if (recorder.is_recording()) recorder.note_push(saves_selection);
    if (saves_selection) {
        if (scripted(Listing::scripted, [=, &driver] { push_attributes(driver, mask); })) return;
        dispatcher->framebuffer().push_selections(mask);
        if (mask & GL_COLOR_BUFFER_BIT)
            dispatcher->offscreen().choice().push(gl::integer(GL_ATTRIB_STACK_DEPTH));
    }
    admit_to_list({Content::Kind::state});
    driver(mask);
}

void pop_attributes(Driver<void()> driver) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher || !dispatcher->context().group()->is_stereo()) return driver();
    ListRecorder& recorder = dispatcher->context().recorder();
    if (!recorder.is_recording()) {
        dispatcher->framebuffer().pop_selections();
        dispatcher->offscreen().note_change();
        if (dispatcher->offscreen().choice().has_pushed())
            dispatcher->offscreen().choice().pop(gl::integer(GL_ATTRIB_STACK_DEPTH));
    } else if (recorder.pop_is_command()) {
        return recorder.record([&driver] { pop_attributes(driver); });
    }
    admit_to_list({Content::Kind::state});
    driver();
}

}  // namespace stereoshim::hooks
