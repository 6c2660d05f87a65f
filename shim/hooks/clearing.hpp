#pragma once

#include "shim/hooks/entry_point.hpp"
#include "shim/session/eye_clears.hpp"

/// Commands that fill the scissor box.
namespace stereoshim::hooks {

inline void clear(Driver<void(GLbitfield)> driver, GLbitfield mask) {
    dispatch(
        Listing::scripted, Reach::any, [=, &driver] { driver(mask); },
        [=](Dispatcher& dispatcher, const Command& call) {
            if (dispatcher.framebuffer().draw().is_active())
                return clear_each_eye(dispatcher, mask, call);
            clear_offscreen(dispatcher, {}, {mask, {}, gl::number(GL_DEPTH_CLEAR_VALUE)}, call,
                            call);
        });
}

inline void accumulate(Driver<void(GLenum, GLfloat)> driver, GLenum operation, GLfloat value) {
    dispatch(
        Listing::scripted_early, Reach::drawing, [=, &driver] { driver(operation, value); },
        [=](Dispatcher& dispatcher, const Command& call) {
            accumulate_each_eye(dispatcher, operation, value, call);
        });
}

/// What a glClearBuffer clears, as far as we can tell without its values.
inline Clearing clearing_of(GLenum buffer) {
    if (buffer == GL_COLOR) return {GL_COLOR_BUFFER_BIT, {}, {}};
    const GLbitfield depth = buffer == GL_STENCIL ? 0 : GL_DEPTH_BUFFER_BIT;
    return {depth | (buffer == GL_DEPTH ? 0 : GL_STENCIL_BUFFER_BIT), {}, {}};
}

template <class... Args>
void clear_buffer(Driver<void(GLenum, Args...)> driver, GLenum buffer, Args... args) {
    admit_to_list({Content::Kind::pixels});
    const auto call = [&] { driver(buffer, args...); };
    dispatch(Listing::never, Reach::any, call, [&](Dispatcher& dispatcher, const Command& each) {
        if (!dispatcher.context().recorder().executes()) return call();
        if (dispatcher.framebuffer().draw().is_active())
            return clear_output(dispatcher, buffer, each);
        clear_offscreen(dispatcher, {}, clearing_of(buffer), each, each);
    });
}

template <class... Args>
void clear_named(Driver<void(GLuint, GLenum, Args...)> driver, GLuint framebuffer, GLenum buffer,
                 Args... args) {
    dispatch(
        Listing::never, Reach::any, [&] { driver(framebuffer, buffer, args...); },
        [&](Dispatcher& dispatcher, const Command& call) {
            if (framebuffer == 0 && dispatcher.session()) {
                return clear_output(dispatcher, buffer, [&] {
                    driver(dispatcher.framebuffer().draw().framebuffer(), buffer, args...);
                });
            }
            clear_offscreen(dispatcher, framebuffer, clearing_of(buffer), call, [&] {
                driver(gl::integer(GL_DRAW_FRAMEBUFFER_BINDING), buffer, args...);
            });
        });
}

}  // namespace stereoshim::hooks
