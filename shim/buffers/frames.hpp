#pragma once

#include "shim/buffers/context.hpp"

/// The moments at which a stand-in's front buffers go to the screen.
namespace stereoshim {

/// Swaps, from any thread and whatever is current. False if the driver must swap its own window.
bool swap_buffers(StandIn& stand_in);

/// Like a swap, for a part of the window.
bool copy_sub_buffer(StandIn& stand_in, const Rect& area);

/// For the drawable of the current context.
void set_current_swap_interval(int interval);

/// Shows what the context has drawn to the front buffers, if anything.
void show_front(Context& context, Completion completion);

}  // namespace stereoshim
