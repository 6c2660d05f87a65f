#pragma once

#include <memory>

#include "platform/x11/desktop/desktop.hpp"

namespace stereoshim::x11 {

/// Null if the server or this machine lacks the Present extension.
std::unique_ptr<RefreshSource> watch_by_present(XDesktop& desktop, Window window);

/// For NVIDIA's driver. It waits on the presenter's own thread, because another would still be
/// inside the driver when the program exits.
std::unique_ptr<RefreshSource> watch_by_video_sync(XDesktop& desktop, Surface& surface);

}  // namespace stereoshim::x11
