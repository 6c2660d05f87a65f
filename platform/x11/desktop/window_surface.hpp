#pragma once

#include <optional>
#include <set>
#include <utility>

#include "platform/x11/desktop/desktop.hpp"

namespace stereoshim::x11 {

/// The program's own window, which the presenter draws in through its connection. A window of ours
/// on top of it would take the program's Expose events and hide what it draws with Xlib.
class WindowSurface : public Surface {
public:
    WindowSurface(XDesktop& desktop, Window window);
    WindowSurface(const WindowSurface&) = delete;
    WindowSurface& operator=(const WindowSurface&) = delete;
    ~WindowSurface() override;

    Change take_change() override { return std::exchange(change_, Change::none); }
    std::optional<Placement> placement() override;
    void join(Anchor& anchor) override;
    bool make_current() override;
    void swap(std::optional<int> interval) override;

    void note(const XEvent& event);

private:
    void watch_lineage();
    void destroy_context();
    void set_swap_interval(int interval);

    XDesktop& desktop_;
    Display* display_;
    Window window_;
    std::set<Window> lineage_;  ///< The window and its ancestors, any of which can move it.
    Change change_ = Change::none;
    bool exists_ = true;
    int screen_ = 0;
    VisualID visual_ = 0;
    GLXFBConfig config_ = nullptr;
    bool double_buffered_ = false;
    GLXContext context_ = nullptr;
    std::optional<int> swap_interval_;
};

}  // namespace stereoshim::x11
