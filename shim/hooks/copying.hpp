#pragma once

#include "shim/hooks/entry_point.hpp"
#include "shim/session/eye_copies.hpp"

/// Commands that read the pixels of the framebuffer, and may write them back.
namespace stereoshim::hooks {

template <class... Args>
void read_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum, Args...)> driver, GLint x,
                 GLint y, GLsizei width, GLsizei height, GLenum format, Args... args) {
    const auto read = [&](GLsizei columns) { driver(x, y, columns, height, format, args...); };
    dispatch(
        Listing::never, Reach::reading, [&] { read(width); },
        [&](Dispatcher& dispatcher, const Command& /*call*/) {
            gl::BorrowedState state;
            read(prepare_to_read_pixels(dispatcher.framebuffer(), state, x, width, format));
        });
}

template <class... Args>
void copy_from_framebuffer(Driver<void(Args...)> driver, Args... args) {
    dispatch(
        Listing::scripted, Reach::reading, [&driver, args...] { driver(args...); },
        [](Dispatcher& dispatcher, const Command& call) {
            dispatcher.framebuffer().prepare_to_read(Reading::resolved_all);
            call();
        });
}

inline void copy_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum)> driver, GLint x,
                        GLint y, GLsizei width, GLsizei height, GLenum type) {
    const Rect area{x, y, width, height};
    const auto copy = [type, &driver](const Rect& from) {
        driver(from.x, from.y, from.width, from.height, type);
    };
    dispatch(
        Listing::scripted, Reach::either, [=] { copy(area); },
        [=](Dispatcher& dispatcher, const Command& /*call*/) {
            copy_pixels_in_each_eye(dispatcher, area, type, copy);
        });
}

inline void blit(
    Driver<void(GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)> driver,
    GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1, GLint x0, GLint y0, GLint x1,
    GLint y1, GLbitfield buffers, GLenum filter) {
    const auto copy = [=, &driver](int from_origin, int origin) {
        driver(shifted(from_x0, from_origin), from_y0, shifted(from_x1, from_origin), from_y1,
               shifted(x0, origin), y0, shifted(x1, origin), y1, buffers, filter);
    };
    dispatch(
        Listing::scripted, Reach::either, [=] { copy(0, 0); },
        [=](Dispatcher& dispatcher, const Command& /*call*/) {
            blit_each_eye(dispatcher, dispatcher.reaches_stand_in(Reach::reading),
                          dispatcher.reaches_stand_in(Reach::drawing), buffers, copy);
        });
}

inline void blit_named(Driver<void(GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLint,
                                   GLint, GLbitfield, GLenum)>
                           driver,
                       GLuint from, GLuint to, GLint from_x0, GLint from_y0, GLint from_x1,
                       GLint from_y1, GLint x0, GLint y0, GLint x1, GLint y1, GLbitfield buffers,
                       GLenum filter) {
    const auto copy = [&](GLuint source, int from_origin, GLuint target, int origin) {
        driver(source, target, shifted(from_x0, from_origin), from_y0,
               shifted(from_x1, from_origin), from_y1, shifted(x0, origin), y0, shifted(x1, origin),
               y1, buffers, filter);
    };
    dispatch(
        Listing::never, Reach::either, [&] { copy(from, 0, to, 0); },
        [&](Dispatcher& dispatcher, const Command& /*call*/) {
            const DefaultFramebuffer& stand_in = dispatcher.framebuffer();
            const bool reads = from == 0 && stand_in.read().stand_in();
            const bool draws = to == 0 && stand_in.draw().stand_in();
            blit_each_eye(dispatcher, reads, draws, buffers, [&](int from_origin, int origin) {
                copy(reads ? stand_in.read().framebuffer() : from, from_origin,
                     draws ? stand_in.draw().framebuffer() : to, origin);
            });
        });
}

}  // namespace stereoshim::hooks
