#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "platform/wsi/x11/connection.hpp"
#include "shim/present/window_marks.hpp"

/// How the program's Xlib drawing reaches the presenter. It goes to two pixmaps, and an event that
/// follows it through the server tells the presenter to read them.
namespace stereoshim::x11 {

/// The event is sent to the program's window with a mask that no program needs: that of a drag
/// with the mouse wheel.
inline constexpr std::uint32_t marks_event_mask = XCB_EVENT_MASK_BUTTON_5_MOTION;

/// The type of that event.
inline constexpr std::string_view marks_atom_name = "_STEREOSHIM_MARKS";

struct MarksNews {
    std::uint32_t frame = 0;
    std::array<xcb_pixmap_t, 2> pixmaps{};  ///< At the frame's start, they were black and white.
    Size size;

    [[nodiscard]] XEvent to_event(Window window, xcb_atom_t type) const;
    /// Empty for any other event.
    static std::optional<MarksNews> in(const xcb_generic_event_t& event, xcb_window_t window,
                                       xcb_atom_t type);
};

/// Empty if the pixmaps have gone.
std::optional<WindowMarks> read_marks(xcb_connection_t* connection, const MarksNews& news);

}  // namespace stereoshim::x11
