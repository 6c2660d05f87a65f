#pragma once

#include <memory>

#include "platform/wsi/x11/connection.hpp"
#include "shim/present/surface.hpp"

namespace stereoshim::x11 {

/// It shares memory with the server where it can. Null unless the window's pixels are BGRA.
std::unique_ptr<PixelOutput> open_pixel_output(const Connection& connection, xcb_window_t window,
                                               int screen, xcb_visualid_t visual);

}  // namespace stereoshim::x11
