#pragma once

#include <set>
#include <utility>

#include "platform/wsi/x11/desktop.hpp"

namespace stereoshim::x11 {

/// Follows what happens to a window, and to its ancestors, any of which can move it.
class WindowWatch : public XDesktop::Listener {
public:
    WindowWatch(XDesktop& desktop, xcb_window_t window);

    void note(const xcb_generic_event_t& event) override;
    Surface::Change take_change() { return std::exchange(change_, Surface::Change::none); }

    [[nodiscard]] xcb_window_t id() const { return window_; }
    [[nodiscard]] bool exists() const { return exists_; }
    [[nodiscard]] int screen() const { return screen_; }
    /// The window itself, or its ancestor that is a child of the root.
    [[nodiscard]] xcb_window_t top_level() const { return top_level_; }

private:
    void watch_lineage();
    [[nodiscard]] Surface::Change meaning_of(const xcb_generic_event_t& event) const;

    const xcb_window_t window_;
    xcb_window_t top_level_ = XCB_NONE;
    std::set<xcb_window_t> lineage_;
    Surface::Change change_ = Surface::Change::none;
    bool exists_ = true;
    int screen_ = 0;
};

}  // namespace stereoshim::x11
