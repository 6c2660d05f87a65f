#pragma once

#include "shim/hooks/drawing.hpp"

/// Commands that read the pixels of the framebuffer, and may write them back.
namespace stereoshim::hooks {

void prepare_to_read(Reading reading);

/// Returns how many of the columns to read, so that none comes from beyond the program's picture.
GLsizei prepare_to_read_pixels(gl::BorrowedState& state, GLint x, GLsizei width, GLenum format);

template <class... Args>
void read_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum, Args...)> driver, GLint x,
                 GLint y, GLsizei width, GLsizei height, GLenum format, Args... args) {
    gl::BorrowedState state;
    driver(x, y, prepare_to_read_pixels(state, x, width, format), height, format, args...);
}

template <class... Args>
void copy_from_framebuffer(Driver<void(Args...)> driver, Args... args) {
    if (recorded(stereo_context(),
                 [&driver, args...] { copy_from_framebuffer(driver, args...); })) {
        return;
    }
    prepare_to_read(Reading::resolved_all);
    driver(args...);
}

void copy_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum)> driver, GLint x, GLint y,
                 GLsizei width, GLsizei height, GLenum type);

void blit(
    Driver<void(GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)> driver,
    GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1, GLint x0, GLint y0, GLint x1,
    GLint y1, GLbitfield buffers, GLenum filter);

void blit_named(Driver<void(GLuint, GLuint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint,
                            GLbitfield, GLenum)>
                    driver,
                GLuint from, GLuint to, GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1,
                GLint x0, GLint y0, GLint x1, GLint y1, GLbitfield buffers, GLenum filter);

}  // namespace stereoshim::hooks
