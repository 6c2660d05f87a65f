#pragma once

#include "shim/hooks/entry_point.hpp"
#include "shim/session/dispatcher.hpp"
#include "shim/session/frames.hpp"

/// Commands that choose the framebuffer, and the buffers within it.
namespace stereoshim::hooks {

void draw_buffer(Driver<void(GLenum)> driver, GLenum name);
void draw_buffers(Driver<void(GLsizei, const GLenum*)> driver, GLsizei count, const GLenum* names);
void read_buffer(Driver<void(GLenum)> driver, GLenum name);

void named_draw_buffer(Driver<void(GLuint, GLenum)> driver, GLuint framebuffer, GLenum name);
void named_draw_buffers(Driver<void(GLuint, GLsizei, const GLenum*)> driver, GLuint framebuffer,
                        GLsizei count, const GLenum* names);
void named_read_buffer(Driver<void(GLuint, GLenum)> driver, GLuint framebuffer, GLenum name);

void push_attributes(Driver<void(GLbitfield)> driver, GLbitfield mask);
void pop_attributes(Driver<void()> driver);

/// Null unless a stand-in is current, whatever the program has bound.
inline DefaultFramebuffer* framebuffer_in_use() {
    Dispatcher* dispatcher = Dispatcher::ready();
    return dispatcher && dispatcher->framebuffer().is_in_use() ? &dispatcher->framebuffer()
                                                               : nullptr;
}

inline void note_change_offscreen() {
    if (Dispatcher* dispatcher = Dispatcher::current()) dispatcher->offscreen().note_change();
}

template <class... Args>
void change_binding(Driver<void(Args...)> driver, Args... args) {
    driver(args...);
    note_change_offscreen();
    if (DefaultFramebuffer* framebuffer = framebuffer_in_use())
        framebuffer->note_bindings_changed();
}

/// For commands that must treat framebuffer 0 as a window, and not as the object that it is.
template <class Result, class... Args>
Result step_aside(Driver<Result(Args...)> driver, Args... args) {
    if (DefaultFramebuffer* framebuffer = framebuffer_in_use()) framebuffer->step_aside();
    note_change_offscreen();
    return driver(args...);
}

template <class... Args>
void invalidate(Driver<void(Args...)> driver, Args... args) {
    settle_offscreen();
    step_aside(driver, args...);
}

}  // namespace stereoshim::hooks
