#pragma once

#include <string_view>
#include <vector>

#include "platform/wsi/x11/connection.hpp"
#include "shim/support/geometry.hpp"

/// The windows around a window.
namespace stereoshim::x11 {

/// From the bottom to the top.
std::vector<xcb_window_t> children_of(const Connection& connection, xcb_window_t window);
/// With its border, in its parent. Empty unless it can be seen.
Rect visible_area_of(const Connection& connection, xcb_window_t window);
/// Of the root's children above this one, less panels and our own windows.
std::vector<Rect> areas_above(const Connection& connection, xcb_window_t root,
                              xcb_window_t top_level);
/// Of the windows that a presenter draws in.
inline constexpr std::string_view own_windows_name = "stereoshim";
bool is_named_as_ours(const Connection& connection, xcb_window_t window);

xcb_atom_t atom_named(const Connection& connection, std::string_view name);
/// The first of its 32-bit values, or 0.
std::uint32_t property_of(const Connection& connection, xcb_window_t window, xcb_atom_t property);

}  // namespace stereoshim::x11
