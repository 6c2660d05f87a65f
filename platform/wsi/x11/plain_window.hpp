#pragma once

#include <array>

#include "platform/wsi/x11/neighbours.hpp"
#include "platform/wsi/x11/visuals.hpp"
#include "shim/support/geometry.hpp"

namespace stereoshim::x11 {

/// A window with no background, which lets all input through.
class PlainWindow {
public:
    PlainWindow(const Connection& connection, xcb_window_t parent, const Rect& area,
                const OpaqueVisual& visual)
        : connection_(connection), id_(connection.new_id()), colormap_(connection.new_id()) {
        xcb_connection_t* server = connection.get();
        xcb::create_colormap(server, XCB_COLORMAP_ALLOC_NONE, colormap_, parent, visual.id);
        const std::array<std::uint32_t, 3> values{0, true, colormap_};
        xcb::create_window(server, visual.depth, id_, parent, static_cast<std::int16_t>(area.x),
                           static_cast<std::int16_t>(area.y), area.width, area.height, 0,
                           XCB_WINDOW_CLASS_INPUT_OUTPUT, visual.id,
                           XCB_CW_BORDER_PIXEL | XCB_CW_OVERRIDE_REDIRECT | XCB_CW_COLORMAP,
                           values.data());
        xcb::change_property(server, XCB_PROP_MODE_REPLACE, id_, XCB_ATOM_WM_NAME, XCB_ATOM_STRING,
                             8, own_windows_name.size(), own_windows_name.data());
        constexpr std::uint32_t yes = 1;
        xcb::change_property(server, XCB_PROP_MODE_REPLACE, id_,
                             atom_named(connection, "_NET_WM_BYPASS_COMPOSITOR"), XCB_ATOM_CARDINAL,
                             32, 1, &yes);
        if (!connection.extension("xcb_xfixes_id")) return;
        const xcb_xfixes_region_t nowhere = connection.new_id();
        xcb::xfixes_create_region(server, nowhere, 0, nullptr);
        xcb::xfixes_set_window_shape_region(server, id_, XCB_SHAPE_SK_INPUT, 0, 0, nowhere);
        xcb::xfixes_destroy_region(server, nowhere);
    }
    PlainWindow(const PlainWindow&) = delete;
    PlainWindow& operator=(const PlainWindow&) = delete;
    ~PlainWindow() {
        xcb::destroy_window(connection_.get(), id_);
        xcb::free_colormap(connection_.get(), colormap_);
        connection_.sync();  // The program may draw in its own window next.
    }

    [[nodiscard]] xcb_window_t id() const { return id_; }

private:
    const Connection& connection_;
    const xcb_window_t id_;
    const xcb_colormap_t colormap_;
};

}  // namespace stereoshim::x11
