#pragma once

#include <memory>

#include "platform/wsi/x11/desktop.hpp"

namespace stereoshim::x11 {

/// Null if the server or this machine lacks the Present extension.
std::unique_ptr<RefreshSource> watch_by_present(XDesktop& desktop, xcb_window_t window);

/// For NVIDIA's driver. It waits on the presenter's own thread, because another would still be
/// inside the driver when the program exits.
std::unique_ptr<RefreshSource> watch_by_video_sync(XDesktop& desktop, GlOutput& output);

}  // namespace stereoshim::x11
