#include "platform/frontend/glx/displays.hpp"

#include <algorithm>

#include "platform/frontend/x11/presenters.hpp"
#include "platform/frontend/x11/this_process.hpp"
#include "platform/wsi/x11/xlib_internals.hpp"
#include "shim/hooks/entry_point.hpp"

namespace stereoshim::x11 {

Displays& Displays::get() { return of_this_process<Displays>(); }

std::shared_ptr<Server> Displays::server_of(Display* display) {
    std::unique_lock lock(mutex_);
    if (const auto found = servers_.find(display); found != servers_.end()) return found->second;

    const std::string name = server_name(display);
    const auto same = std::find_if(servers_.begin(), servers_.end(),
                                   [&](const auto& entry) { return entry.second->name == name; });
    auto server = same == servers_.end() ? std::make_shared<Server>(name) : same->second;
    servers_[display] = server;
    lock.unlock();

    glx::QueryExtensionsString(display, DefaultScreen(display));  // Starts the driver before us.
    call_at_close(display, [](Display* closing, XExtCodes* /*codes*/) {
        try {
            const GuestScope scope;
            get().close(closing);
            return 0;
        } catch (const std::exception& error) {
            return hooks::contain<int>(error);
        }
    });
    return server;
}

void Displays::close(Display* display) {
    std::unique_lock lock(mutex_);
    const auto server = servers_.extract(display);
    lock.unlock();
    if (!server) return;

    server.mapped()->drawables.forget(display);
    host_tracker().close_connection(display);
    configs_.forget(display);
}

}  // namespace stereoshim::x11
