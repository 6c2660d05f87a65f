#include "platform/wsi/x11/neighbours.hpp"

#include <algorithm>

namespace stereoshim::x11 {
namespace {

/// A window manager may have put it in a frame.
bool is_panel(const Connection& connection, xcb_window_t top_level) {
    const xcb_atom_t type = atom_named(connection, "_NET_WM_WINDOW_TYPE");
    const xcb_atom_t dock = atom_named(connection, "_NET_WM_WINDOW_TYPE_DOCK");
    std::vector<xcb_window_t> family = children_of(connection, top_level);
    family.push_back(top_level);
    return std::ranges::any_of(
        family, [&](xcb_window_t window) { return property_of(connection, window, type) == dock; });
}

}  // namespace

std::vector<xcb_window_t> children_of(const Connection& connection, xcb_window_t window) {
    const auto tree = xcb::query_tree(connection.get(), window);
    if (!tree) return {};
    const xcb_window_t* first = xcb::query_tree_children(tree.get());
    return {first, first + tree->children_len};
}

Rect visible_area_of(const Connection& connection, xcb_window_t window) {
    const auto attributes = xcb::get_window_attributes(connection.get(), window);
    if (!attributes || attributes->map_state != XCB_MAP_STATE_VIEWABLE ||
        attributes->_class != XCB_WINDOW_CLASS_INPUT_OUTPUT)
        return {};
    const auto place = xcb::get_geometry(connection.get(), window);
    if (!place) return {};
    const int borders = 2 * place->border_width;
    return {place->x, place->y, place->width + borders, place->height + borders};
}

std::vector<Rect> areas_above(const Connection& connection, xcb_window_t root,
                              xcb_window_t top_level) {
    const xcb_setup_t& setup = connection.setup();
    std::vector<Rect> areas;
    bool is_above = false;
    for (const xcb_window_t window : children_of(connection, root)) {
        const bool is_ours = (window & ~setup.resource_id_mask) == setup.resource_id_base;
        const Rect area = is_above && !is_ours ? visible_area_of(connection, window) : Rect();
        if (!area.empty() && !is_panel(connection, window)) areas.push_back(area);
        is_above |= window == top_level;
    }
    return areas;
}

bool is_named_as_ours(const Connection& connection, xcb_window_t window) {
    const auto name = xcb::get_property(connection.get(), false, window, XCB_ATOM_WM_NAME,
                                        XCB_ATOM_STRING, 0, own_windows_name.size());
    return name &&
           own_windows_name ==
               std::string_view(static_cast<const char*>(xcb::get_property_value(name.get())),
                                name->value_len);
}

xcb_atom_t atom_named(const Connection& connection, std::string_view name) {
    const auto reply = xcb::intern_atom(connection.get(), false, name.size(), name.data());
    return reply ? reply->atom : xcb_atom_t{XCB_NONE};
}

std::uint32_t property_of(const Connection& connection, xcb_window_t window, xcb_atom_t property) {
    const auto reply =
        xcb::get_property(connection.get(), false, window, property, XCB_ATOM_ANY, 0, 1);
    if (!reply || reply->format != 32 || reply->value_len == 0) return 0;
    return *static_cast<const std::uint32_t*>(xcb::get_property_value(reply.get()));
}

}  // namespace stereoshim::x11
