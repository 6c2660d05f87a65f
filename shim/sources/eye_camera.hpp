#pragma once

#include "shim/sources/draw_state.hpp"

namespace stereoshim::mono {

/// Moves the program's camera to the right eye for the length of `borrowed`.
void move_camera(gl::BorrowedState& borrowed, Context& context, const DrawState& state,
                 const ClipShift& shift);

}  // namespace stereoshim::mono
