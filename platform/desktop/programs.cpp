#include "platform/desktop/programs.hpp"

#include <sys/socket.h>

#include "platform/os/posix/shared_memory.hpp"
#include "platform/wsi/x11/neighbours.hpp"
#include "shim/host/process.hpp"
#include "shim/settings/whole_desktop.hpp"

namespace stereoshim::desktop {
namespace {

using posix::DesktopMessage;

posix::Descriptor next_client(const posix::Descriptor& listener) {
    return posix::Descriptor(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
}

bool is_running(int process) {
    return process == 0 || process::is_running(process);  // 0 is one in another namespace.
}

/// At once, because the writer takes back a pair that has waited until its next.
void take_pair(StereoWindow& window) {
    const bool is_resized = window.next_ring && window.next_ring->take();
    if (is_resized) window.ring = std::move(window.next_ring);
    window.has_new_pair |= is_resized || (window.ring && window.ring->take());
}

}  // namespace

Programs::Programs(x11::XDesktop& display, posix::Descriptor listener, Settings settings)
    : display_(display),
      listener_(std::move(listener)),
      watch_(display, listener_),
      settings_(std::move(settings)) {}

void Programs::serve() {
    while (posix::Descriptor accepted = next_client(listener_)) {
        clients_.emplace_back(display_, std::move(accepted))
            .socket.send({.text = whole_desktop::shared_settings(settings_) +
                                  whole_desktop::settings_for_each_program(settings_)});
    }
    forget_ended_processes();
    for (Client& client : clients_) {
        while (const std::optional<DesktopMessage> message = client.socket.receive())
            take(*message, client);
        if (!client.socket.is_closed()) continue;
        vacated_ |= client.window.part;
        has_changes_ = true;
    }
    clients_.remove_if([](const Client& client) { return client.socket.is_closed(); });
}

void Programs::refuse(const posix::Descriptor& listener, const std::string& reason) {
    while (posix::Descriptor accepted = next_client(listener))
        posix::DesktopSocket(std::move(accepted)).send({DesktopMessage::Kind::refusal, reason});
}

/// A child that a program has forked may hold its sockets for longer.
void Programs::forget_ended_processes() {
    if (Clock::now() < next_look_at_processes_) return;
    next_look_at_processes_ = after(Clock::now(), Seconds(0.2));
    std::erase_if(owners_, std::not_fn(is_running));
    for (Client& client : clients_) {
        if (!is_running(client.socket.peer())) client.socket.close();
    }
}

void Programs::take(const DesktopMessage& message, Client& sender) {
    if (message.kind == DesktopMessage::Kind::stay) {
        owners_.insert(sender.socket.peer());
    } else if (message.kind == DesktopMessage::Kind::settings) {
        whole_desktop::apply(message.text, settings_);
        ++settings_version_;
        for (Client& client : clients_) {
            if (&client != &sender) client.socket.send(message);
        }
    } else if (message.kind == DesktopMessage::Kind::ring) {
        sender.window.id = message.window;
        sender.window.next_ring = std::make_unique<PairRing>(
            posix::map_shared_file(message.file, PairRing::bytes_for(message.size)), message.size);
    }
    take_pair(sender.window);
    has_changes_ = true;
}

Region Programs::take_changes() {
    has_changes_ = false;
    Region changed = std::exchange(vacated_, {});
    for (Client& client : clients_) {
        StereoWindow& window = client.window;
        if (!window.ring) continue;
        const Region before = window.part;
        locate(window);
        if (!std::exchange(window.has_new_pair, false) && window.part == before) continue;
        changed |= before;
        changed |= window.part;
    }
    return changed;
}

void Programs::locate(StereoWindow& window) const {
    const Connection& connection = display_.connection();
    const xcb_window_t root = connection.default_root();
    window.part = whole({1 << 15, 1 << 15});
    // From the window up. Each ancestor cuts it off, and that one's higher children cover it.
    xcb_window_t child = XCB_NONE;
    for (xcb_window_t id = window.id; id != root;) {
        const auto tree = x11::xcb::query_tree(connection.get(), id);
        const auto size = x11::xcb::get_geometry(connection.get(), id);
        const auto origin = x11::xcb::translate_coordinates(connection.get(), id, root, 0, 0);
        if (!tree || !size || !origin || tree->root != root) {
            window.part = {};
            return;
        }
        if (id == window.id) window.corner = {origin->dst_x, origin->dst_y};
        window.part &= Rect{origin->dst_x, origin->dst_y, size->width, size->height};
        const std::span children(xcb_query_tree_children(tree.get()), tree->children_len);
        for (auto each = children.rbegin(); each != children.rend() && *each != child; ++each) {
            const Rect area = x11::visible_area_of(connection, *each);
            if (!area.empty() && !x11::is_named_as_ours(connection, *each))
                window.part -= area.moved(origin->dst_x, origin->dst_y);
        }
        window.top_level = child = std::exchange(id, tree->parent);
    }
    window.part &= whole(window.ring->size()).moved(window.corner.x, window.corner.y);
}

std::vector<const StereoWindow*> Programs::windows_in(xcb_window_t top_level) const {
    std::vector<const StereoWindow*> windows;
    for (const Client& client : clients_) {
        if (client.window.top_level == top_level) windows.push_back(&client.window);
    }
    return windows;
}

}  // namespace stereoshim::desktop
