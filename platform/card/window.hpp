#pragma once

#ifdef _WIN32
#include "platform/os/win32/system.hpp"
#endif

#include <GL/gl.h>

#include <memory>
#include <optional>
#include <string>

#include "shim/support/geometry.hpp"

namespace stereoshim::card {

/// A key is one of these, or its character in lower case.
enum Key { no_key = 0, arrow_left = 256, arrow_right, arrow_up, arrow_down };

/// A reason to draw the window.
struct Event {
    int key = no_key;  ///< That has just been pressed.
    Point pointer{-1, -1};
    bool button_is_down = false;
    bool is_only_motion = false;
};

enum class Eyes { one, two };

/// A window whose context is current. Each platform defines it.
class GlWindow {
public:
    virtual ~GlWindow() = default;

    /// Empty once the user has closed the window or pressed Escape.
    virtual std::optional<Event> await_event() = 0;
    virtual Size size() = 0;
    virtual void set_title(const std::string& title) = 0;
    virtual void fill_monitor(bool fills) = 0;
    virtual void swap() = 0;
    /// What the screen shows there, as 0xRRGGBB. Empty if it cannot be read.
    virtual std::optional<unsigned> read_screen(Point in_window) = 0;
};

/// Throws if it cannot.
std::unique_ptr<GlWindow> open_window(const std::string& title, Size size, Eyes eyes = Eyes::two);

}  // namespace stereoshim::card
