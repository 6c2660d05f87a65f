#pragma once

#include "shim/hooks/entry_point.hpp"
#include "shim/session/eye_clears.hpp"

/// Commands that fill the scissor box.
namespace stereoshim::hooks {

inline void clear(Driver<void(GLbitfield)> driver, GLbitfield mask) {
    dispatch(
        Listing::scripted, Reach::drawing, [=, &driver] { driver(mask); },
        [=](Dispatcher& dispatcher, const Command& call) {
            clear_each_eye(dispatcher, mask, call);
        });
}

inline void accumulate(Driver<void(GLenum, GLfloat)> driver, GLenum operation, GLfloat value) {
    dispatch(
        Listing::scripted_early, Reach::drawing, [=, &driver] { driver(operation, value); },
        [=](Dispatcher& dispatcher, const Command& call) {
            accumulate_each_eye(dispatcher, operation, value, call);
        });
}

template <class... Args>
void clear_buffer(Driver<void(GLenum, Args...)> driver, GLenum buffer, Args... args) {
    admit_to_list({Content::Kind::pixels});
    const auto call = [&] { driver(buffer, args...); };
    dispatch(Listing::never, Reach::drawing, call,
             [&](Dispatcher& dispatcher, const Command& each) {
                 dispatcher.context().recorder().executes() ? clear_output(dispatcher, buffer, each)
                                                            : call();
             });
}

template <class... Args>
void clear_named(Driver<void(GLuint, GLenum, Args...)> driver, GLuint framebuffer, GLenum buffer,
                 Args... args) {
    dispatch(
        Listing::never, Reach::either, [&] { driver(framebuffer, buffer, args...); },
        [&](Dispatcher& dispatcher, const Command& call) {
            if (framebuffer != 0 || !dispatcher.session()) return call();
            clear_output(dispatcher, buffer, [&] {
                driver(dispatcher.framebuffer().draw().framebuffer(), buffer, args...);
            });
        });
}

}  // namespace stereoshim::hooks
