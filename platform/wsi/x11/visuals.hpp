#pragma once

#include <optional>

#include "platform/wsi/x11/connection.hpp"

/// Visuals for the windows that the presenter draws in.
namespace stereoshim::x11 {

struct OpaqueVisual {
    xcb_visualid_t id = XCB_NONE;
    int depth = 0;
    GLXFBConfig config = nullptr;  ///< If it was chosen for GL.
};

/// Empty unless the server takes this visual's pixels as the bytes blue, green, red and one more.
std::optional<int> depth_of_bgra_visual(const Connection& connection, int screen,
                                        xcb_visualid_t visual);

std::optional<OpaqueVisual> choose_visual_for_pixels(const Connection& connection, int screen);
/// The display may be null.
std::optional<OpaqueVisual> choose_visual_for_gl(Display* display, int screen, bool stereo);

}  // namespace stereoshim::x11
