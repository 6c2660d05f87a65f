#pragma once

#include <string>

#include "platform/wsi/x11/connection.hpp"
#include "shim/support/time.hpp"

namespace stereoshim::x11 {

/// Hides the pointer, which X does for a whole screen. So that it comes back while a debugger has
/// stopped us, it is hidden on a lease: the server holds our request to show it again behind a
/// timer. That blocks a connection, so this has its own, and closing it ends the lease at once.
class HiddenPointer {
public:
    /// Throws if the server cannot be reached.
    HiddenPointer(const std::string& display_name, xcb_window_t root);

    /// Call it at least five times a second.
    void renew();

private:
    const Connection connection_;
    const xcb_window_t root_;
    const xcb_sync_counter_t server_time_;
    Instant lease_ends_;
};

}  // namespace stereoshim::x11
