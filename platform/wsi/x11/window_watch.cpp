#include "platform/wsi/x11/window_watch.hpp"

#include <algorithm>

#include "platform/wsi/x11/mark_pixmaps.hpp"
#include "platform/wsi/x11/monitors.hpp"

namespace stereoshim::x11 {

using Change = Surface::Change;

WindowWatch::WindowWatch(XDesktop& desktop, xcb_window_t window)
    : Listener(desktop), window_(window) {
    watch_lineage();
    exists_ = !lineage_.empty();
    if (!exists_) change_ = Change::destroyed;
}

void WindowWatch::note(const xcb_generic_event_t& event) {
    const Change change = meaning_of(event);
    if (change != Change::none && type_of(event) == XCB_REPARENT_NOTIFY) watch_lineage();
    exists_ &= change != Change::destroyed;
    change_ = std::max(change_, change);
}

void WindowWatch::watch_lineage() {
    // One mask for all, because an ancestor may be a stereo window itself. None of these events
    // both occur and propagate, so the program gets the same ones as without us.
    constexpr std::uint32_t events = XCB_EVENT_MASK_STRUCTURE_NOTIFY | XCB_EVENT_MASK_EXPOSURE |
                                     XCB_EVENT_MASK_ENTER_WINDOW | XCB_EVENT_MASK_LEAVE_WINDOW |
                                     marks_event_mask;
    const Connection& connection = desktop.connection();
    lineage_.clear();
    for (xcb_window_t window = window_; window != XCB_NONE;) {
        if (connection.screen(connection.screen_of(window)).root == window) {
            desktop.listen_to_root(connection.screen_of(window), events);
        } else {
            xcb::change_window_attributes(connection.get(), window, XCB_CW_EVENT_MASK, &events);
        }
        const auto tree = xcb::query_tree(connection.get(), window);
        if (!tree) break;
        lineage_.insert(window);
        screen_ = connection.screen_of(tree->root);
        if (tree->parent == tree->root) top_level_ = window;
        window = tree->parent;
    }
}

Change WindowWatch::meaning_of(const xcb_generic_event_t& event) const {
    if (is_news_of_monitors(desktop.connection(), event)) return Change::moved;
    switch (type_of(event)) {
        case XCB_EXPOSE: {
            // One that a client has sent, such as our own request for a frame, has erased nothing.
            const bool is_real = event.response_type == XCB_EXPOSE;
            const bool is_own = as<xcb_expose_event_t>(event).window == window_;
            return is_real && is_own ? Change::exposed : Change::none;
        }
        case XCB_ENTER_NOTIFY:
        case XCB_LEAVE_NOTIFY:
            return as<xcb_enter_notify_event_t>(event).event == window_ ? Change::moved
                                                                        : Change::none;
        case XCB_DESTROY_NOTIFY:
            return as<xcb_destroy_notify_event_t>(event).window == window_ ? Change::destroyed
                                                                           : Change::none;
        case XCB_CONFIGURE_NOTIFY:
        case XCB_GRAVITY_NOTIFY:
        case XCB_MAP_NOTIFY:
        case XCB_REPARENT_NOTIFY:
        case XCB_UNMAP_NOTIFY:  // All of these begin alike.
            return lineage_.contains(as<xcb_map_notify_event_t>(event).window) ? Change::moved
                                                                               : Change::none;
        default: return Change::none;
    }
}

}  // namespace stereoshim::x11
