#pragma once

#include "shim/session/session.hpp"

/// The window system's calls that complete a frame. They may come from any thread, whatever is
/// current on it. Each returns false if the driver must do the job with its own window.
namespace stereoshim {

/// `swap` is the driver's own, which is called once the pair has been composed, or not at all.
bool swap_buffers(Session& session, const Command& swap, const std::optional<Rect>& area = {});

/// Any swap is a flush too, after which other contexts may use what the current one has drawn.
void settle_offscreen();
/// Like a swap, for a part of the window.
bool copy_sub_buffer(Session& session, const Rect& area);

/// For the drawable of the current context.
void set_current_swap_interval(int interval);

}  // namespace stereoshim
