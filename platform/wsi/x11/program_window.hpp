#pragma once

#include <memory>

#include "platform/wsi/x11/desktop.hpp"

namespace stereoshim::x11 {

/// The presenter only ever copies pixels to it. GL and Present stay with the program's driver.
std::unique_ptr<ProgramWindow> adopt_program_window(XDesktop& desktop, xcb_window_t window);

}  // namespace stereoshim::x11
