#pragma once

#include <memory>

#include "platform/os/win32/system.hpp"
#include "shim/present/surface.hpp"

namespace stereoshim::win32 {

/// A thread waits for each vertical blank of whichever monitor the window is on.
std::unique_ptr<RefreshSource> watch_monitor_of(HWND window);

}  // namespace stereoshim::win32
