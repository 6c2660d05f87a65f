#pragma once

#include <functional>

#include <algorithm>
#include <climits>
#include "shim/session/dispatcher.hpp"

/// Commands that read the pixels of a framebuffer and may write them back, where a stand-in is on
/// either side.
namespace stereoshim {

/// Returns how many of the columns to read, so that none comes from beyond the program's picture.
GLsizei prepare_to_read_pixels(DefaultFramebuffer& framebuffer, gl::BorrowedState& state, GLint x,
                               GLsizei width, GLenum format);

/// `copy` has the driver's glCopyPixels take an area.
void copy_pixels_in_each_eye(Dispatcher& dispatcher, const Rect& area, GLenum type,
                             const std::function<void(const Rect&)>& copy);

/// Calls copy(origin to read from, origin to draw at) for each eye that it draws to.
void blit_each_eye(Dispatcher& dispatcher, bool reads_stand_in, bool draws_to_stand_in,
                   GLbitfield buffers, const std::function<void(int, int)>& copy);

/// Moves a column to an eye's origin, short of an overflow.
inline GLint shifted(GLint x, int origin) { return std::min(x, INT_MAX - origin) + origin; }

}  // namespace stereoshim
