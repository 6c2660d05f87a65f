#pragma once

#include "shim/gl/state.hpp"
#include "shim/tracking/content.hpp"

namespace stereoshim {

/// Whether drawing it changes state that a second run would see, or would change again.
bool needs_rewinding(const Content& content);

bool has_room_to_rewind();

/// Undoes that when `state` ends, in a fixed-function context. False if the attribute stack is
/// full.
bool rewind_at_end(gl::BorrowedState& state, const Content& content);

}  // namespace stereoshim
