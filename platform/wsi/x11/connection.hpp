#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "platform/os/posix/descriptor.hpp"
#include "platform/wsi/x11/libraries.hpp"

namespace stereoshim::x11 {

/// A connection of our own to an X server. It is XCB's, which any thread may use, and which calls
/// none of the program's error handlers.
class Connection {
public:
    /// Throws if the server cannot be reached.
    explicit Connection(const std::string& display_name);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { xcb::disconnect(get()); }

    /// Once the program has closed our socket, this is one that ignores every request.
    [[nodiscard]] xcb_connection_t* get() const { return socket() >= 0 ? connection_ : failed_; }
    /// -1 once the program has closed it.
    [[nodiscard]] int socket() const { return socket_.number(); }
    [[nodiscard]] bool is_lost() const { return xcb::connection_has_error(get()) != 0; }
    [[nodiscard]] bool is_local() const;

    [[nodiscard]] std::uint32_t new_id() const { return xcb::generate_id(get()); }
    /// Returns when the server has carried out all requests.
    void sync() const { xcb::get_input_focus(get()); }
    /// By the name of XCB's variable for it. Null unless both the server and this machine have it.
    [[nodiscard]] const xcb_query_extension_reply_t* extension(const char* variable) const;

    [[nodiscard]] const xcb_setup_t& setup() const { return *setup_; }
    [[nodiscard]] int screen_of(xcb_window_t root) const;
    [[nodiscard]] const xcb_screen_t& screen(int number) const;
    /// The one that the display's name gives.
    [[nodiscard]] int default_screen() const { return default_screen_; }
    [[nodiscard]] xcb_window_t default_root() const { return screen(default_screen_).root; }

private:
    int default_screen_ = 0;
    xcb_connection_t* const connection_;
    xcb_connection_t* const failed_;
    const xcb_setup_t* const setup_;
    const posix::FileIdentity socket_;
};

/// An event's type, whether or not a client has sent it.
inline int type_of(const xcb_generic_event_t& event) { return event.response_type & 0x7f; }

inline bool rearranges_windows(const xcb_generic_event_t& event) {
    const int type = type_of(event);
    return type == XCB_MAP_NOTIFY || type == XCB_UNMAP_NOTIFY || type == XCB_CONFIGURE_NOTIFY ||
           type == XCB_CIRCULATE_NOTIFY || type == XCB_GRAVITY_NOTIFY;
}

template <class Event>
const Event& as(const xcb_generic_event_t& event) {
    return reinterpret_cast<const Event&>(event);
}

}  // namespace stereoshim::x11
