#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "platform/os/posix/wake_signal.hpp"
#include "platform/wsi/x11/event_queue.hpp"
#include "platform/wsi/x11/key_grabs.hpp"
#include "shim/present/desktop.hpp"

namespace stereoshim::x11 {

/// The presenter's connections to one X server.
class XDesktop : public Desktop {
public:
    /// Hears of all that the server sends, for as long as it exists.
    class Listener {
    public:
        explicit Listener(XDesktop& desktop) : desktop(desktop) { desktop.listeners_.insert(this); }
        Listener(const Listener&) = delete;
        Listener& operator=(const Listener&) = delete;
        virtual ~Listener() { desktop.listeners_.erase(this); }

        virtual void note(const xcb_generic_event_t& event) = 0;

        XDesktop& desktop;
    };

    /// Has wait() return when there is something to read from a descriptor.
    class Watch {
    public:
        Watch(XDesktop& desktop, const posix::Descriptor& source)
            : desktop_(desktop), source_(source) {
            desktop.watched_.insert(&source);
        }
        Watch(const Watch&) = delete;
        Watch& operator=(const Watch&) = delete;
        ~Watch() { desktop_.watched_.erase(&source_); }

    private:
        XDesktop& desktop_;
        const posix::Descriptor& source_;
    };

    explicit XDesktop(std::string display_name) : display_name_(std::move(display_name)) {}

    std::unique_ptr<ProgramWindow> open(WindowId window) override;
    void wait(Deadline deadline) override;
    bool wake() override { return wake_signal_.raise(); }
    std::uint64_t count_changes() override;
    std::uint64_t dispatch_changes() override;
    void set_hotkeys(const Hotkeys& hotkeys) override { key_grabs_.set(hotkeys); }
    std::vector<Action> take_actions() override { return key_grabs_.take_actions(); }
    std::unique_ptr<DesktopLink> link_to_whole_desktop(const Settings* to_start_with) override;
    void disconnect() override;

    /// Unless it is connected. Throws if the server cannot be reached.
    void connect();

    [[nodiscard]] const std::string& display_name() const { return display_name_; }
    [[nodiscard]] const Connection& connection() const { return *connection_; }
    /// GLX needs Xlib, so windows that we draw in with GL have a further connection. Null if the
    /// server refuses it.
    Display* gl_display();
    const std::vector<Monitor>& monitors(int screen);
    DesktopKind kind(int screen);
    /// Adds to the events that we get from a root window.
    void listen_to_root(int screen, std::uint32_t events);
    KeyGrabs& key_grabs() { return key_grabs_; }

    /// The vertical blank that a surface has waited for since the last wait(), if one has.
    std::optional<Instant> awaited_blank;
    /// When the last swap of ours returned.
    Instant last_swap;

private:
    void dispatch(const xcb_generic_event_t& event);
    [[nodiscard]] bool has_extension(std::string_view name) const;

    const std::string display_name_;
    const posix::WakeSignal wake_signal_;
    std::optional<Connection> connection_;
    EventQueue events_;
    Display* gl_display_ = nullptr;
    std::set<Listener*> listeners_;
    std::set<const posix::Descriptor*> watched_;
    std::map<int, std::uint32_t> root_events_;
    std::map<int, std::vector<Monitor>> monitors_;
    KeyGrabs key_grabs_;
};

}  // namespace stereoshim::x11
