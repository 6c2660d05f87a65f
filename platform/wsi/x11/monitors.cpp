#include "platform/wsi/x11/monitors.hpp"

#include <span>

namespace stereoshim::x11 {
namespace {

std::optional<VideoMode> timings_of(const xcb_randr_mode_info_t& mode) {
    if (mode.vtotal <= mode.height || mode.height == 0 || mode.htotal == 0) return std::nullopt;
    const double fields_in_a_frame = mode.mode_flags & XCB_RANDR_MODE_FLAG_INTERLACE ? 2 : 1;
    return VideoMode{mode.height, mode.vtotal,
                     fields_in_a_frame * mode.dot_clock / mode.htotal / mode.vtotal};
}

/// What each video signal shows.
std::vector<Monitor> list_crtcs(xcb_connection_t* connection, xcb_window_t root) {
    const auto resources = xcb::randr_get_screen_resources_current(connection, root);
    if (!resources) return {};
    const std::span ids(xcb::randr_get_screen_resources_current_crtcs(resources.get()),
                        resources->num_crtcs);
    const std::span modes(xcb::randr_get_screen_resources_current_modes(resources.get()),
                          resources->num_modes);
    std::vector<Monitor> crtcs;
    for (const xcb_randr_crtc_t id : ids) {
        const auto crtc = xcb::randr_get_crtc_info(connection, id, resources->config_timestamp);
        for (const xcb_randr_mode_info_t& mode : modes) {
            if (!crtc || mode.id != crtc->mode) continue;
            const Rect area{crtc->x, crtc->y, crtc->width, crtc->height};
            const bool is_transformed = crtc->rotation != XCB_RANDR_ROTATION_ROTATE_0 ||
                                        area.size() != Size{mode.width, mode.height};
            crtcs.push_back({area, timings_of(mode), "unnamed", 0, is_transformed});
        }
    }
    return crtcs;
}

std::string name_of(xcb_connection_t* connection, xcb_atom_t atom) {
    const auto name = xcb::get_atom_name(connection, atom);
    return name ? std::string(xcb::get_atom_name_name(name.get()), name->name_len) : "";
}

std::vector<Monitor> list_by_randr(xcb_connection_t* connection, xcb_window_t root) {
    std::vector<Monitor> crtcs = list_crtcs(connection, root);

    // Since RandR 1.5, a monitor may be a part of a signal, or several.
    const auto listed = xcb::randr_get_monitors(connection, root, true);
    if (!listed) return crtcs;
    std::vector<Monitor> monitors;
    for (auto each = xcb::randr_get_monitors_monitors_iterator(listed.get()); each.rem > 0;
         xcb::randr_monitor_info_next(&each)) {
        const xcb_randr_monitor_info_t& info = *each.data;
        const Rect area{info.x, info.y, info.width, info.height};
        const Placement signal = place_on(crtcs, area);
        monitors.push_back({area, signal.mode, name_of(connection, info.name),
                            static_cast<int>(info.width_in_millimeters),
                            signal.monitor_is_transformed});
    }
    return monitors;
}

}  // namespace

std::vector<Monitor> watch_monitors(const Connection& connection, int screen) {
    const xcb_screen_t& whole = connection.screen(screen);
    std::vector<Monitor> monitors;
    if (connection.extension("xcb_randr_id")) {
        xcb::randr_select_input(
            connection.get(), whole.root,
            XCB_RANDR_NOTIFY_MASK_SCREEN_CHANGE | XCB_RANDR_NOTIFY_MASK_CRTC_CHANGE);
        monitors = list_by_randr(connection.get(), whole.root);
    }
    if (!monitors.empty()) return monitors;
    const auto root = xcb::get_geometry(connection.get(), whole.root);
    if (!root) return {};
    return {{{0, 0, root->width, root->height}, {}, "screen", whole.width_in_millimeters}};
}

bool is_news_of_monitors(const Connection& connection, const xcb_generic_event_t& event) {
    constexpr int first_of_extensions = 64;
    if (type_of(event) >= first_of_extensions) {
        const auto* randr = connection.extension("xcb_randr_id");
        return randr && (type_of(event) == randr->first_event + XCB_RANDR_SCREEN_CHANGE_NOTIFY ||
                         type_of(event) == randr->first_event + XCB_RANDR_NOTIFY);
    }
    if (type_of(event) != XCB_CONFIGURE_NOTIFY) return false;
    const xcb_window_t window = as<xcb_configure_notify_event_t>(event).window;
    return connection.screen(connection.screen_of(window)).root == window;
}

}  // namespace stereoshim::x11
