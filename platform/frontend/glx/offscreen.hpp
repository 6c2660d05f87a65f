#pragma once

#include <memory>

#include "platform/wsi/x11/libraries.hpp"
#include "shim/session/stereo_drawable.hpp"

/// The C API's offscreen context is EGL's, but an old program's drawing code calls GLX in it.
namespace stereoshim::x11 {

/// Null unless one is current on this thread.
std::shared_ptr<StereoDrawable> current_offscreen();

/// Does the work of glXUseXFont, which the driver does only in a context of GLX's.
void list_glyphs(Font font, int first, int count, GLuint first_list);

}  // namespace stereoshim::x11
