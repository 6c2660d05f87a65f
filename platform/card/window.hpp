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

/// A stereo window whose context is current. Each platform defines it.
class StereoWindow {
public:
    virtual ~StereoWindow() = default;

    /// Waits until the window must be drawn, and returns the key that was pressed, if any. Empty
    /// once the user has closed the window or pressed Escape.
    virtual std::optional<int> await_event() = 0;
    virtual Size size() = 0;
    virtual void swap() = 0;
    /// What the screen shows there, as 0xRRGGBB. Empty if it cannot be read.
    virtual std::optional<unsigned> read_screen(Point in_window) = 0;
};

/// Throws if it cannot.
std::unique_ptr<StereoWindow> open_window(const std::string& title, Size size);

}  // namespace stereoshim::card
