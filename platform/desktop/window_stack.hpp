#pragma once

#include <xcb/damage.h>

#include <map>

#include "platform/desktop/region.hpp"
#include "platform/desktop/reply.hpp"
#include "platform/wsi/x11/desktop.hpp"

namespace stereoshim::desktop {

/// A child of the root that can be seen.
struct TopLevel {
    xcb_window_t id = XCB_NONE;
    Rect area;  ///< With its border.
    Region shape;
    bool is_translucent = false;

    bool operator==(const TopLevel&) const = default;
};

/// Follows the root's children: where they lie, in what order, and what is drawn in them.
class WindowStack : x11::XDesktop::Listener {
public:
    struct Changes {
        Region rearranged;
        std::map<xcb_window_t, Region> drawn;
    };

    /// It leaves the overlay out.
    WindowStack(x11::XDesktop& display, xcb_window_t overlay);
    ~WindowStack() override;

    [[nodiscard]] bool has_changes() const { return is_stale_ || !drawn_.empty(); }
    /// Brings windows() up to date.
    Changes take_changes();
    /// From the bottom to the top.
    [[nodiscard]] const std::vector<TopLevel>& windows() const { return windows_; }
    [[nodiscard]] bool overlay_is_on_top() const { return overlay_is_on_top_; }

private:
    void note(const xcb_generic_event_t& event) override;
    std::vector<TopLevel> list_windows();
    [[nodiscard]] Region shape_of(xcb_window_t window, Point origin) const;

    const Connection& connection_;
    const xcb_window_t overlay_;
    std::vector<TopLevel> windows_;
    std::map<xcb_window_t, xcb_damage_damage_t> damages_;
    std::map<xcb_window_t, Region> drawn_;
    bool is_stale_ = true;
    bool overlay_is_on_top_ = false;
};

}  // namespace stereoshim::desktop
