#include "platform/wsi/x11/hidden_pointer.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace stereoshim::x11 {
namespace {

constexpr std::chrono::milliseconds lease(400);

/// XCB's iterator misplaces the names in this list.
xcb_sync_counter_t find_server_time(const Connection& connection) {
    if (!connection.extension("xcb_sync_id") || !connection.extension("xcb_xfixes_id"))
        return XCB_NONE;
    xcb::sync_initialize(connection.get(), 3, 0);
    const auto list = xcb::sync_list_system_counters(connection.get());
    if (!list) return XCB_NONE;
    constexpr std::size_t name_offset = 14;
    const std::string_view entries(reinterpret_cast<const char*>(list.get() + 1), list->length * 4);
    const std::size_t name = entries.find("SERVERTIME", name_offset);
    xcb_sync_counter_t counter = XCB_NONE;
    if (name != std::string_view::npos)
        std::memcpy(&counter, &entries[name - name_offset], sizeof counter);
    return counter;
}

}  // namespace

HiddenPointer::HiddenPointer(const std::string& display_name, xcb_window_t root)
    : connection_(display_name), root_(root), server_time_(find_server_time(connection_)) {}

void HiddenPointer::renew() {
    const Instant now = Clock::now();
    if (server_time_ == XCB_NONE || lease_ends_ - now > lease / 2) return;
    lease_ends_ = std::max(lease_ends_, now) + lease;

    xcb_connection_t* server = connection_.get();
    while (const Allocated<xcb_generic_event_t> ended{xcb::poll_for_event(server)}) continue;
    const xcb_sync_waitcondition_t timer{{server_time_,
                                          XCB_SYNC_VALUETYPE_RELATIVE,
                                          {0, lease.count()},
                                          XCB_SYNC_TESTTYPE_POSITIVE_COMPARISON},
                                         {}};
    xcb::xfixes_hide_cursor(server, root_);
    xcb::sync_await(server, 1, &timer);
    xcb::xfixes_show_cursor(server, root_);
    xcb::flush(server);
}

}  // namespace stereoshim::x11
