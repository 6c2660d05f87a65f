#pragma once

#include "platform/os/win32/system.hpp"

namespace stereoshim::win32 {

/// A DC of our own for a window. One from GetDC may be the very one that the program is using.
class WindowDc {
public:
    explicit WindowDc(HWND window)
        : window_(window),
          dc_(GetDCEx(window, nullptr, DCX_CACHE | DCX_CLIPCHILDREN | DCX_CLIPSIBLINGS)) {}
    WindowDc(const WindowDc&) = delete;
    WindowDc& operator=(const WindowDc&) = delete;
    ~WindowDc() {
        // A destroyed window gives its DCs back, and the program may have been handed this one.
        if (WindowFromDC(dc_) == window_) ReleaseDC(window_, dc_);
    }

    [[nodiscard]] HDC get() const { return dc_; }

private:
    HWND window_;
    HDC dc_;
};

}  // namespace stereoshim::win32
