#pragma once

#include "shim/hooks/entry_point.hpp"
#include "shim/hooks/storage.hpp"
#include "shim/session/eye_copies.hpp"

/// Commands that read the pixels of the framebuffer, and may write them back.
namespace stereoshim::hooks {

template <class... Args>
void read_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum, Args...)> driver, GLint x,
                 GLint y, GLsizei width, GLsizei height, GLenum format, Args... args) {
    end_batch();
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
    end_batch();
    dispatch(
        Listing::scripted, Reach::reading, [&driver, args...] { driver(args...); },
        [](Dispatcher& dispatcher, const Command& call) {
            dispatcher.framebuffer().prepare_to_read(Reading::resolved_all);
            call();
        });
}

template <class... Args>
void copy_to_named(Driver<void(GLuint, Args...)> driver, GLuint texture, Args... args) {
    renew(ObjectKind::texture, texture);
    copy_from_framebuffer(driver, texture, args...);
}

/// `describe` is called each time that the command runs, because a list may keep it.
template <class Call, class Describe>
void copy_to_texture(const Call& call, const Describe& describe) {
    dispatch(Listing::scripted, Reach::any, call, [=](Dispatcher& dispatcher, const Command& each) {
        copy_each_eye_to_texture(dispatcher, describe(), each);
    });
}

inline void copy_texture(
    Driver<void(GLenum, GLint, GLenum, GLint, GLint, GLsizei, GLsizei, GLint)> driver,
    GLenum target, GLint level, GLenum format, GLint x, GLint y, GLsizei width, GLsizei height,
    GLint border) {
    copy_to_texture([=, &driver] { driver(target, level, format, x, y, width, height, border); },
                    [=] {
                        return TextureCopy{bound_texture(target, level), {x, y, width, height}, {}};
                    });
}

/// `Named` says that the first parameter is the texture, and not its target.
template <bool Named>
void copy_part(Driver<void(GLuint, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei)> driver,
               GLuint texture, GLint level, GLint to_x, GLint to_y, GLint x, GLint y, GLsizei width,
               GLsizei height) {
    copy_to_texture([=, &driver] { driver(texture, level, to_x, to_y, x, y, width, height); },
                    [=] {
                        return TextureCopy{texture_of<Named>(texture, level),
                                           {x, y, width, height},
                                           Point{to_x, to_y}};
                    });
}

inline void copy_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum)> driver, GLint x,
                        GLint y, GLsizei width, GLsizei height, GLenum type) {
    const Rect area{x, y, width, height};
    const auto copy = [type, &driver](const Rect& from) {
        driver(from.x, from.y, from.width, from.height, type);
    };
    dispatch(
        Listing::scripted, Reach::any, [=] { copy(area); },
        [=](Dispatcher& dispatcher, const Command& /*call*/) {
            copy_pixels_in_each_eye(dispatcher, area, type, copy);
        });
}

inline void blit(
    Driver<void(GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)> driver,
    GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1, GLint x0, GLint y0, GLint x1,
    GLint y1, GLbitfield buffers, GLenum filter) {
    const auto copy = [=, &driver](BlitEnd from, BlitEnd to) {
        driver(shifted(from_x0, from.origin), from_y0, shifted(from_x1, from.origin), from_y1,
               shifted(x0, to.origin), y0, shifted(x1, to.origin), y1, buffers, filter);
    };
    dispatch(
        Listing::scripted, Reach::any, [=] { copy({}, {}); },
        [=](Dispatcher& dispatcher, const Command& /*call*/) {
            blit_each_eye(
                dispatcher,
                {{}, {}, {from_x0, from_y0, from_x1, from_y1}, {x0, y0, x1, y1}, buffers, copy});
        });
}

inline void blit_named(Driver<void(GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLint,
                                   GLint, GLbitfield, GLenum)>
                           driver,
                       GLuint source, GLuint target, GLint from_x0, GLint from_y0, GLint from_x1,
                       GLint from_y1, GLint x0, GLint y0, GLint x1, GLint y1, GLbitfield buffers,
                       GLenum filter) {
    const auto copy = [&](BlitEnd from, BlitEnd to) {
        driver(from.framebuffer, to.framebuffer, shifted(from_x0, from.origin), from_y0,
               shifted(from_x1, from.origin), from_y1, shifted(x0, to.origin), y0,
               shifted(x1, to.origin), y1, buffers, filter);
    };
    dispatch(
        Listing::never, Reach::any, [&] { copy({source}, {target}); },
        [&](Dispatcher& dispatcher, const Command& /*call*/) {
            blit_each_eye(dispatcher, {source,
                                       target,
                                       {from_x0, from_y0, from_x1, from_y1},
                                       {x0, y0, x1, y1},
                                       buffers,
                                       copy});
        });
}

}  // namespace stereoshim::hooks
