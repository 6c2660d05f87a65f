#pragma once

#include <memory>

#include "platform/x11/desktop/desktop.hpp"

namespace stereoshim::x11 {

/// The presenter draws in the program's window itself. A window of ours on top of it would take
/// the program's Expose events and hide what it draws with Xlib.
std::unique_ptr<ProgramWindow> adopt_program_window(XDesktop& desktop, Window window);

}  // namespace stereoshim::x11
