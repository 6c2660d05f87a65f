#pragma once

#include <list>
#include <set>

#include "platform/desktop/region.hpp"
#include "platform/desktop/reply.hpp"
#include "platform/os/posix/desktop_socket.hpp"
#include "platform/wsi/x11/desktop.hpp"
#include "shim/support/pair_ring.hpp"

namespace stereoshim::desktop {

/// A window whose eyes come from its program, and not from the X server.
struct StereoWindow {
    xcb_window_t id = XCB_NONE;
    std::unique_ptr<PairRing> ring;       ///< It holds a whole pair.
    std::unique_ptr<PairRing> next_ring;  ///< For a new size, until its first pair.
    bool has_new_pair = false;
    xcb_window_t top_level = XCB_NONE;
    Point corner;
    Region part;  ///< Of its top level, where it is not cut off or covered.
};

/// The desktop's clients: their settings, their windows' pairs, and whether any still needs it.
class Programs {
public:
    Programs(x11::XDesktop& display, posix::Descriptor listener, Settings settings);

    /// Takes in new clients, and all that they have sent.
    void serve();
    /// Tells all who are waiting to join.
    static void refuse(const posix::Descriptor& listener, const std::string& reason);
    [[nodiscard]] bool any_is_left() const { return !clients_.empty() || !owners_.empty(); }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// It grows with each change of them.
    [[nodiscard]] int settings_version() const { return settings_version_; }
    [[nodiscard]] bool has_changes() const { return has_changes_; }
    /// Where there are new pairs, and where their windows have moved.
    Region take_changes();
    [[nodiscard]] std::vector<const StereoWindow*> windows_in(xcb_window_t top_level) const;

private:
    struct Client {
        Client(x11::XDesktop& display, posix::Descriptor accepted)
            : socket(std::move(accepted)), watch(display, socket.descriptor()) {}

        posix::DesktopSocket socket;
        x11::XDesktop::Watch watch;
        StereoWindow window;
    };

    void take(const posix::DesktopMessage& message, Client& sender);
    void forget_ended_processes();
    void locate(StereoWindow& window) const;

    x11::XDesktop& display_;
    posix::Descriptor listener_;
    x11::XDesktop::Watch watch_;
    Settings settings_;
    int settings_version_ = 0;
    std::list<Client> clients_;
    std::set<int> owners_;  ///< Processes for which it stays, though they have no window.
    Instant next_look_at_processes_;
    Region vacated_;
    bool has_changes_ = false;
};

}  // namespace stereoshim::desktop
