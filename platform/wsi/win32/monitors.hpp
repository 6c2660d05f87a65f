#pragma once

#include <optional>

#include "platform/os/win32/system.hpp"
#include "shim/layout/placement.hpp"

namespace stereoshim::win32 {

MONITORINFOEXW info_of(HMONITOR monitor);
/// In physical pixels, whatever the program is told. All zero if they are unknown.
DEVMODEW settings_of(const MONITORINFOEXW& monitor);

std::vector<Monitor> list_monitors();

/// Where the client area is on its monitor; empty while it cannot be seen. The calling thread takes
/// on the window's DPI awareness, so it must be ours.
std::optional<Placement> placement_of(HWND window);

}  // namespace stereoshim::win32
