#pragma once

#include <memory>

#include "platform/wsi/x11/desktop.hpp"

namespace stereoshim::x11 {

/// On the root it lies above all else, and in another window below that window's own children.
/// Null if the screen has no visual for that kind.
std::unique_ptr<OwnSurface> open_own_window(XDesktop& desktop, int screen, xcb_window_t parent,
                                            const Rect& area, OwnSurface::Kind kind);

}  // namespace stereoshim::x11
