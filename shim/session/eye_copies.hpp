#pragma once

#include <functional>

#include <algorithm>
#include <array>
#include <climits>
#include "shim/session/dispatcher.hpp"

/// Commands that read the pixels of a framebuffer and may write them back, where either side
/// may have two eyes.
namespace stereoshim {

/// Returns how many of the columns to read, so that none comes from beyond the program's picture.
GLsizei prepare_to_read_pixels(DefaultFramebuffer& framebuffer, gl::BorrowedState& state, GLint x,
                               GLsizei width, GLenum format);

/// `copy` has the driver's glCopyPixels take an area.
void copy_pixels_in_each_eye(Dispatcher& dispatcher, const Rect& area, GLenum type,
                             const std::function<void(const Rect&)>& copy);

/// Where one side of a blit finds an eye.
struct BlitEnd {
    GLuint framebuffer = 0;  ///< For a call that names it. It is bound as well.
    int origin = 0;
};

struct Blit {
    NamedFramebuffer source;
    NamedFramebuffer target;
    std::array<GLint, 4> from{};  ///< Two corners each.
    std::array<GLint, 4> to{};
    GLbitfield buffers = 0;
    std::function<void(BlitEnd from, BlitEnd to)> driver;
};

void blit_each_eye(Dispatcher& dispatcher, const Blit& blit);

/// What a glCopyTexImage2D or one of its kind copies.
struct TextureCopy {
    GLuint texture = 0;  ///< 0 if it is no first level of a 2D texture.
    Rect area;
    std::optional<Point> offset;  ///< Empty if the copy gives the texture new storage.
};

void copy_each_eye_to_texture(Dispatcher& dispatcher, const TextureCopy& copy, const Command& call);

/// Moves a column to an eye's origin, short of an overflow.
inline GLint shifted(GLint x, int origin) { return std::min(x, INT_MAX - origin) + origin; }

}  // namespace stereoshim
