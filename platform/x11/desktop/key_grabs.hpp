#pragma once

#include <map>
#include <utility>
#include <vector>

#include "platform/x11/libraries.hpp"
#include "shim/settings/hotkeys.hpp"

namespace stereoshim::x11 {

/// Has the server send us the hotkeys, and no other key, while the focus is within certain windows.
class KeyGrabs {
public:
    void connect(Display* display) { display_ = display; }
    void set(const Hotkeys& hotkeys);

    /// A window may be added several times, and then stays until it has been removed as often.
    void add(Window window);
    void remove(Window window);

    void note(const XEvent& event);
    std::vector<Action> take_actions() { return std::exchange(actions_, {}); }

private:
    void grab_on(Window window) const;

    Display* display_ = nullptr;
    Hotkeys hotkeys_;
    std::map<Window, int> windows_;
    std::vector<Action> actions_;
};

}  // namespace stereoshim::x11
