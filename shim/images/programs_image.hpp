#pragma once

#include "shim/images/image_ops.hpp"

namespace stereoshim {

/// Describes a renderbuffer of the program's, or the first level of a 2D texture with that target.
/// Null if it has no storage, or a format that cannot be drawn to.
ImageRef borrow_image(const ImageOps& ops, GLenum target, GLuint name);

}  // namespace stereoshim
