#pragma once

#include "shim/gl/state.hpp"

/// Drawing of our own in a context whose state is the program's.
namespace stereoshim::gl {

/// Turns off all that could change, hide or move what we draw, and sets the viewport to `size`.
void use_plain_drawing(BorrowedState& state, const Capabilities& capabilities, Size size);

/// Clears all colours of the bound framebuffer.
void clear_to_black(const Capabilities& capabilities);

/// Blends colours with premultiplied alpha. Call it after use_plain_drawing.
void use_premultiplied_blending(BorrowedState& state, const Capabilities& capabilities);

/// Whether the context is in a state that we could not return to after drawing.
bool is_unsafe_to_borrow(const Capabilities& capabilities);

}  // namespace stereoshim::gl
