#include "platform/desktop/laid_out_monitor.hpp"

#include <xcb/composite.h>

#include "platform/wsi/x11/pixel_output.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/present/output_plan.hpp"

namespace stereoshim::desktop {
namespace {

x11::OpaqueVisual overlays_visual(const Connection& connection) {
    const auto visual = x11::choose_visual_for_pixels(connection, connection.default_screen());
    if (!visual) throw std::runtime_error("the X server has no visual with 24 bits of colour");
    return *visual;
}

/// The part of a pane that depends on this part of a picture of that size.
Rect affected_by(const Rect& part, Size source, const Pane& pane) {
    if (pane.lens) return pane.area;
    constexpr int reach_of_filter = 2;
    const auto across = [&](int x) { return x * pane.picture.width / source.width; };
    const auto down = [&](int y) { return y * pane.picture.height / source.height; };
    const Point start{across(part.x) - reach_of_filter, down(part.y) - reach_of_filter};
    const Rect area{start.x, start.y, across(part.x + part.width) + reach_of_filter - start.x,
                    down(part.y + part.height) + reach_of_filter - start.y};
    return intersection(area.moved(pane.area.x, pane.area.y), pane.area);
}

}  // namespace

LaidOutMonitor::LaidOutMonitor(x11::XDesktop& display, const Monitor& monitor, Programs& programs)
    : Listener(display),
      connection_(display.connection()),
      placement_(place_on({monitor}, monitor.area)),
      visual_(overlays_visual(connection_)),
      overlay_(connection_, connection_.default_root(), monitor.area, visual_),
      output_(x11::open_pixel_output(connection_, overlay_.id(), connection_.default_screen(),
                                     visual_.id)),
      eyes_(display, monitor.area, overlay_.id(), programs) {
    xcb_connection_t* server = connection_.get();
    ask(connection_, xcb_composite_query_version, xcb_composite_query_version_reply, 0, 4);
    // Unlike the manual kind, this goes together with a compositing manager's.
    xcb_composite_redirect_subwindows(server, connection_.default_root(),
                                      XCB_COMPOSITE_REDIRECT_AUTOMATIC);
    xcb_composite_unredirect_window(server, overlay_.id(), XCB_COMPOSITE_REDIRECT_AUTOMATIC);
    const std::uint32_t events = XCB_EVENT_MASK_EXPOSURE;
    xcb_change_window_attributes(server, overlay_.id(), XCB_CW_EVENT_MASK, &events);
    xcb_map_window(server, overlay_.id());
}

LaidOutMonitor::~LaidOutMonitor() {
    xcb_composite_unredirect_subwindows(connection_.get(), connection_.default_root(),
                                        XCB_COMPOSITE_REDIRECT_AUTOMATIC);
}

void LaidOutMonitor::note(const xcb_generic_event_t& event) {
    const auto& exposure = x11::as<xcb_expose_event_t>(event);
    if (x11::type_of(event) == XCB_EXPOSE && exposure.window == overlay_.id())
        outdated_ |= Rect{exposure.x, exposure.y, exposure.width, exposure.height};
}

void LaidOutMonitor::follow(const Settings& settings) {
    // Each program has applied these to its own pairs.
    Settings of_monitor = settings;
    of_monitor.stereo = true;
    of_monitor.swap_eyes = false;
    of_monitor.shift = 0;
    layout_ = lay_out(of_monitor, placement_, left_eye, area().size());
    strips_.emplace(desktop, overlay_.id(), of_monitor, placement_);
    outdated_ = whole(area().size());
}

Deadline LaidOutMonitor::update() {
    const auto next_update = [this] {
        return outdated_.empty() ? std::max(next_frame_, eyes_.next_change()) : next_frame_;
    };
    if (const Instant now = Clock::now(); now >= next_update()) {
        const double rate = placement_.mode ? placement_.mode->refresh_rate : 0;
        next_frame_ = after(now, Seconds(1 / (rate >= 20 ? rate : 60)));
        for (const Rect& part : eyes_.update().few_rectangles()) {
            for (const Pane& pane : layout_.panes)
                outdated_ |= affected_by(part.moved(-area().x, -area().y), area().size(), pane);
        }
        show(std::exchange(outdated_, {}));
        stay_on_top();  // Only now, so that no old picture comes to lie over a screen locker.
    }
    return earlier(next_update(), strips_->update());
}

/// A screen locker insists on the top. It gets that, or the monitor would flicker between us.
void LaidOutMonitor::stay_on_top() {
    if (eyes_.stack().overlay_is_on_top() || eyes_.stack().windows().empty()) return;
    const TopLevel& top = eyes_.stack().windows().back();
    if (std::exchange(rival_, top.id) != top.id) quick_returns_ = 0;
    if (quick_returns_ >= 3) return;
    const bool is_quick = Clock::now() - std::exchange(last_rise_, Clock::now()) < Seconds(0.3);
    quick_returns_ = is_quick && top.area.contains(area()) ? quick_returns_ + 1 : 0;
    const std::uint32_t above = XCB_STACK_MODE_ABOVE;
    xcb_configure_window(connection_.get(), overlay_.id(), XCB_CONFIG_WINDOW_STACK_MODE, &above);
}

void LaidOutMonitor::show(const Region& parts_of_output) {
    const Pixels picture = output_->begin(layout_.size);
    Region bands;
    for (const Rect& part : parts_of_output.few_rectangles())
        bands |= Rect{0, part.y, layout_.size.width, part.height};
    RowsInMemory left(eyes_.eyes()[left_eye]);
    RowsInMemory right(eyes_.eyes()[right_eye]);
    for (const Rect& band : bands.rectangles())
        compose_rows(layout_, {&left, &right}, picture, ChannelOrder::bgra, band.y, band.height);
    for (const Rect& part : parts_of_output.few_rectangles()) output_->show_part(part);
}

}  // namespace stereoshim::desktop
