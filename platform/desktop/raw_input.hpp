#pragma once

#include <xcb/xinput.h>

#include "platform/desktop/reply.hpp"

/// News that the mouse has moved or a key has gone down. It comes whoever has the focus or a grab,
/// and takes nothing from them.
namespace stereoshim::desktop {

inline void listen_to_raw_input(const Connection& connection) {
    if (!xcb_get_extension_data(connection.get(), &xcb_input_id)->present) return;
    ask(connection, xcb_input_xi_query_version, xcb_input_xi_query_version_reply, 2, 2);
    const struct {
        xcb_input_event_mask_t head{XCB_INPUT_DEVICE_ALL_MASTER, 1};
        std::uint32_t events =
            XCB_INPUT_XI_EVENT_MASK_RAW_MOTION | XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS;
    } mask;
    xcb_input_xi_select_events(connection.get(), connection.default_root(), 1, &mask.head);
}

inline bool is_raw_input(const Connection& connection, const xcb_generic_event_t& event,
                         int kind = XCB_INPUT_RAW_MOTION) {
    const auto& generic = x11::as<xcb_ge_generic_event_t>(event);
    return x11::type_of(event) == XCB_GE_GENERIC && generic.event_type == kind &&
           generic.extension ==
               xcb_get_extension_data(connection.get(), &xcb_input_id)->major_opcode;
}

}  // namespace stereoshim::desktop
