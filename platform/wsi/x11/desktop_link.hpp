#pragma once

#include "platform/wsi/x11/desktop.hpp"

/// A program's connections to the process that lays out the whole desktop. Null if there is none.
namespace stereoshim::x11 {

std::unique_ptr<DesktopLink> open_desktop_link(XDesktop& desktop, const Settings* to_start_with);
std::unique_ptr<PairStream> open_stream_to_desktop(const XDesktop& desktop, xcb_window_t window);

}  // namespace stereoshim::x11
