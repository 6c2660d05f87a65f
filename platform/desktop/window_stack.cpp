#include "platform/desktop/window_stack.hpp"

#include <xcb/shape.h>

#include "platform/wsi/x11/neighbours.hpp"

namespace stereoshim::desktop {

namespace {

Region difference_between(const std::vector<TopLevel>& before, const std::vector<TopLevel>& now) {
    Region changed;
    const auto unchanged_among = [&](const auto& some, const auto& others) {
        std::vector<TopLevel> unchanged;
        for (const TopLevel& window : some) {
            if (std::ranges::count(others, window) > 0) {
                unchanged.push_back(window);
            } else {
                changed |= window.shape;
            }
        }
        return unchanged;
    };
    const std::vector<TopLevel> old_order = unchanged_among(before, now);
    const std::vector<TopLevel> new_order = unchanged_among(now, before);
    for (auto each = std::ranges::mismatch(old_order, new_order).in2; each != new_order.end();
         ++each)
        changed |= each->shape;
    return changed;
}

}  // namespace

WindowStack::WindowStack(x11::XDesktop& display, xcb_window_t overlay)
    : Listener(display), connection_(display.connection()), overlay_(overlay) {
    ask(connection_, xcb_damage_query_version, xcb_damage_query_version_reply, 1, 1);
    display.listen_to_root(connection_.default_screen(), XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY);
}

WindowStack::~WindowStack() {
    for (const auto& [window, damage] : damages_) xcb_damage_destroy(connection_.get(), damage);
}

void WindowStack::note(const xcb_generic_event_t& event) {
    const auto first_event = [this](xcb_extension_t& extension) {
        return xcb_get_extension_data(connection_.get(), &extension)->first_event;
    };
    const int type = x11::type_of(event);
    is_stale_ |= x11::rearranges_windows(event) || type == first_event(xcb_shape_id);
    if (type == XCB_DESTROY_NOTIFY || type == XCB_REPARENT_NOTIFY) {  // Its id may be used again.
        if (const auto entry = damages_.extract(x11::as<xcb_destroy_notify_event_t>(event).window))
            xcb_damage_destroy(connection_.get(), entry.mapped());
    }
    if (type != first_event(xcb_damage_id)) return;
    const auto& news = x11::as<xcb_damage_notify_event_t>(event);
    drawn_[news.drawable] |= Rect{news.geometry.x + news.area.x, news.geometry.y + news.area.y,
                                  news.area.width, news.area.height};
}

WindowStack::Changes WindowStack::take_changes() {
    Changes changes{{}, std::exchange(drawn_, {})};
    for (const auto& [window, damage] : damages_) {
        if (changes.drawn.contains(window))
            xcb_damage_subtract(connection_.get(), damage, XCB_NONE, XCB_NONE);
    }
    if (!std::exchange(is_stale_, false)) return changes;

    const std::vector<TopLevel> before = std::exchange(windows_, list_windows());
    changes.rearranged = difference_between(before, windows_);
    return changes;
}

std::vector<TopLevel> WindowStack::list_windows() {
    // With no compositor, the server shows every window opaque.
    const bool is_composited = desktop.kind(connection_.default_screen()).is_composited;
    std::vector<TopLevel> windows;
    for (const xcb_window_t id : x11::children_of(connection_, connection_.default_root())) {
        overlay_is_on_top_ |= id == overlay_;
        const Rect area = id == overlay_ ? Rect() : x11::visible_area_of(connection_, id);
        const auto geometry =
            area.empty() ? nullptr : x11::xcb::get_geometry(connection_.get(), id);
        if (!geometry) continue;
        overlay_is_on_top_ = false;
        if (!damages_.contains(id)) {
            damages_[id] = connection_.new_id();
            xcb_damage_create(connection_.get(), damages_[id], id,
                              XCB_DAMAGE_REPORT_LEVEL_DELTA_RECTANGLES);
            xcb_shape_select_input(connection_.get(), id, true);
        }
        const Point origin{area.x + geometry->border_width, area.y + geometry->border_width};
        const auto extents =
            ask(connection_, xcb_shape_query_extents, xcb_shape_query_extents_reply, id);
        windows.push_back({id, area,
                           extents && extents->bounding_shaped ? shape_of(id, origin) & area : area,
                           is_composited && geometry->depth == 32});
    }
    return windows;
}

Region WindowStack::shape_of(xcb_window_t window, Point origin) const {
    const auto reply = ask(connection_, xcb_shape_get_rectangles, xcb_shape_get_rectangles_reply,
                           window, XCB_SHAPE_SK_BOUNDING);
    Region shape;
    if (!reply) return shape;
    for (const xcb_rectangle_t& part :
         std::span(xcb_shape_get_rectangles_rectangles(reply.get()), reply->rectangles_len))
        shape |= Rect{origin.x + part.x, origin.y + part.y, part.width, part.height};
    return shape;
}

}  // namespace stereoshim::desktop
