#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "platform/x11/descriptor.hpp"
#include "platform/x11/desktop/key_grabs.hpp"
#include "shim/outputs/surface.hpp"

namespace stereoshim::x11 {

/// The presenter's connection to one X server.
class XDesktop : public Desktop {
public:
    /// Hears of all that the server sends, for as long as it exists.
    class Listener {
    public:
        explicit Listener(XDesktop& desktop) : desktop(desktop) { desktop.listeners_.insert(this); }
        Listener(const Listener&) = delete;
        Listener& operator=(const Listener&) = delete;
        virtual ~Listener() { desktop.listeners_.erase(this); }

        virtual void note(const XEvent& /*event*/) {}
        /// Takes what XCB keeps apart from Xlib's queue. False if there was nothing.
        virtual bool collect() { return false; }

        XDesktop& desktop;
    };

    explicit XDesktop(std::string display_name);

    std::unique_ptr<ProgramWindow> open(WindowId window) override;
    void wait(Deadline deadline) override;
    void wake() override;
    void set_hotkeys(const Hotkeys& hotkeys) override { key_grabs_.set(hotkeys); }
    std::vector<Action> take_actions() override { return key_grabs_.take_actions(); }
    void disconnect() override;

    [[nodiscard]] Display* display() const { return display_; }
    [[nodiscard]] xcb_connection_t* connection() const { return xlib::GetXCBConnection(display_); }
    const std::vector<Monitor>& monitors(Window root);
    KeyGrabs& key_grabs() { return key_grabs_; }

    /// The vertical blank that a surface has waited for since the last wait(), if one has.
    std::optional<Instant> awaited_blank;

private:
    void poll_until(Deadline deadline);
    /// False if there were none.
    bool dispatch_events();

    std::string display_name_;
    Descriptor wake_signal_;
    Display* display_ = nullptr;
    std::set<Listener*> listeners_;
    std::map<Window, std::vector<Monitor>> monitors_;
    KeyGrabs key_grabs_;
};

}  // namespace stereoshim::x11
