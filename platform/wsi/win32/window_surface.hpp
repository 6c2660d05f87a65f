#pragma once

#include "platform/wsi/win32/window_watch.hpp"
#include "shim/present/surface.hpp"

namespace stereoshim::win32 {

/// A window that has its pixel format, and that the presenter draws in through a DC of its own.
class WindowSurface : public virtual Surface {
public:
    explicit WindowSurface(HWND window) : window_(window) {}

    Change take_change() override;
    std::unique_ptr<GlOutput> open_gl_output() override;
    std::unique_ptr<RefreshSource> watch_refreshes(GlOutput* gl) override;

    [[nodiscard]] HWND handle() const { return window_; }

private:
    HWND window_;
    WindowNews news_ = window_news();
    Point origin_;
};

}  // namespace stereoshim::win32
