#include "platform/desktop/desktop_eyes.hpp"

#include "platform/wsi/x11/neighbours.hpp"

namespace stereoshim::desktop {

DesktopEyes::DesktopEyes(x11::XDesktop& display, const Rect& monitor, xcb_window_t overlay,
                         Programs& programs)
    : Listener(display),
      connection_(display.connection()),
      monitor_(monitor),
      programs_(programs),
      stack_(display, overlay),
      cursor_(display, monitor),
      reader_(connection_, monitor.size()),
      wallpaper_(monitor.size()),
      eyes_{wallpaper_, wallpaper_},
      wallpaper_properties_{x11::atom_named(connection_, "_XROOTPMAP_ID"),
                            x11::atom_named(connection_, "_XSETROOT_ID")} {
    display.listen_to_root(connection_.default_screen(), XCB_EVENT_MASK_PROPERTY_CHANGE);
}

void DesktopEyes::note(const xcb_generic_event_t& event) {
    wallpaper_is_stale_ |=
        x11::type_of(event) == XCB_PROPERTY_NOTIFY &&
        std::ranges::count(wallpaper_properties_, x11::as<xcb_property_notify_event_t>(event).atom);
}

Instant DesktopEyes::next_change() const {
    const bool has_changes = wallpaper_is_stale_ || stack_.has_changes() || programs_.has_changes();
    return has_changes ? Instant() : cursor_.next_look();
}

Region DesktopEyes::update() {
    Region changed = cursor_.take_changes();
    if (std::exchange(wallpaper_is_stale_, false)) {
        read_wallpaper();
        changed = monitor_;
    }
    if (stack_.has_changes() || programs_.has_changes()) {
        const WindowStack::Changes changes = stack_.take_changes();
        changed |= changes.rearranged;
        changed |= programs_.take_changes();
        for (const auto& [window, drawn] : changes.drawn) changed |= flat_part(window, drawn);
    }
    changed &= monitor_;
    paint(changed);
    return changed;
}

/// The root keeps no pixels where it is covered, so the server paints a window of ours instead.
void DesktopEyes::read_wallpaper() {
    xcb_connection_t* server = connection_.get();
    const xcb_window_t root = connection_.default_root();
    const xcb_window_t window = connection_.new_id();
    const std::array<std::uint32_t, 2> like_root{XCB_BACK_PIXMAP_PARENT_RELATIVE, true};
    xcb_create_window(server, XCB_COPY_FROM_PARENT, window, root, 0, 0, monitor_.x + monitor_.width,
                      monitor_.y + monitor_.height, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT,
                      XCB_COPY_FROM_PARENT, XCB_CW_BACK_PIXMAP | XCB_CW_OVERRIDE_REDIRECT,
                      like_root.data());
    if (const xcb_pixmap_t named = x11::property_of(connection_, root, wallpaper_properties_[0]))
        xcb_change_window_attributes(server, window, XCB_CW_BACK_PIXMAP, &named);
    const std::uint32_t bottom = XCB_STACK_MODE_BELOW;
    xcb_configure_window(server, window, XCB_CONFIG_WINDOW_STACK_MODE, &bottom);
    xcb_map_window(server, window);
    reader_.read(window, {0, 0}, monitor_, false,
                 [this](const Layer& layer) { layer.paint_over(layer_of(wallpaper_), monitor_); });
    xcb_destroy_window(server, window);
}

Region DesktopEyes::flat_part(xcb_window_t top_level, Region part) const {
    for (const StereoWindow* window : programs_.windows_in(top_level)) part -= window->part;
    return part;
}

void DesktopEyes::paint(const Region& changed) {
    // From the top down, so that nothing is read that an opaque window hides.
    const std::vector<TopLevel>& windows = stack_.windows();
    std::vector<Region> parts(windows.size());
    Region uncovered = changed;
    for (std::size_t index = windows.size(); index-- > 0;) {
        parts[index] = uncovered & windows[index].shape;
        if (!windows[index].is_translucent) uncovered -= parts[index];
    }
    paint_flat(layer_of(wallpaper_), uncovered);
    for (std::size_t index = 0; index < windows.size(); ++index)
        paint(windows[index], parts[index]);
    if (const std::optional<Layer> cursor = cursor_.layer()) paint_flat(*cursor, changed);
}

void DesktopEyes::paint(const TopLevel& window, const Region& part) {
    const Region flat = flat_part(window.id, part);
    reader_.read(window.id, {window.area.x, window.area.y}, flat, window.is_translucent,
                 [&](const Layer& layer) { paint_flat(layer, flat); });
    for (const StereoWindow* stereo : programs_.windows_in(window.id)) {
        for (const Eye eye : {left_eye, right_eye}) {
            Layer(stereo->ring->taken()[eye], stereo->corner)
                .paint_over(layer_of(eyes_[eye]), part & stereo->part);
        }
    }
}

void DesktopEyes::paint_flat(const Layer& layer, const Region& part) {
    for (Bitmap& eye : eyes_) layer.paint_over(layer_of(eye), part);
}

}  // namespace stereoshim::desktop
