#pragma once

#include <optional>

#include "platform/win32/desktop/window_watch.hpp"
#include "platform/win32/hidden_context.hpp"
#include "shim/outputs/surface.hpp"

namespace stereoshim::win32 {

/// A window that has its pixel format, and that the presenter draws in through a DC of its own.
class WindowSurface : public virtual Surface {
public:
    explicit WindowSurface(HWND window) : window_(window), dc_(window) {}
    WindowSurface(const WindowSurface&) = delete;
    WindowSurface& operator=(const WindowSurface&) = delete;
    ~WindowSurface() override { leave(); }

    Change take_change() override;
    std::optional<Placement> placement() override;
    bool is_stereo() override { return format().dwFlags & PFD_STEREO; }
    void join(Anchor& anchor) override;
    void leave() final;
    bool make_current() override;
    void swap(std::optional<int> interval) override;
    std::unique_ptr<RefreshSource> watch_refreshes() override;

    [[nodiscard]] HWND handle() const { return window_; }

private:
    const PIXELFORMATDESCRIPTOR& format();

    HWND window_;
    WindowDc dc_;
    WindowNews news_;
    PIXELFORMATDESCRIPTOR format_{};
    HGLRC context_ = nullptr;
    std::optional<int> swap_interval_;
};

}  // namespace stereoshim::win32
