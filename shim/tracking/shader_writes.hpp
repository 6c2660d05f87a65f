#pragma once

#include "shim/tracking/context.hpp"

/// What shaders write besides pixels: atomic counters, storage buffers and images. A draw that we
/// repeat must write those just once.
namespace stereoshim {

/// Whether the shaders that the context would draw with may write any.
bool shaders_may_write(Context& context);

/// Gives them scratch copies to write for the length of `state`. The repeated draw must come before
/// the program's own, so that both start from the same contents.
void divert_shader_writes(gl::BorrowedState& state, Context& context);

}  // namespace stereoshim
