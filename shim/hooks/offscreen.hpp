#pragma once

#include "shim/hooks/entry_point.hpp"

namespace stereoshim::hooks {

/// Reads an eye as glReadPixels would, from where the program last drew it: a front buffer, or a
/// half of SGI's split screen. False, and it reads nothing, if that was a plain back buffer.
GLboolean read_last_drawn(Driver<GLboolean(GLboolean, GLsizei, GLsizei, void*)> no_driver,
                          GLboolean is_right_eye, GLsizei width, GLsizei height, void* pixels);

}  // namespace stereoshim::hooks
