#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "platform/x11/libraries.hpp"
#include "shim/settings/hotkeys.hpp"
#include "shim/support/time.hpp"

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

    /// The program gets a hotkey's release, and we do not. So we look for it, every few moments.
    [[nodiscard]] Deadline next_look() const;
    [[nodiscard]] bool is_released() const { return held_ && !is_down(held_->keycode); }
    /// Call it after the repeats that came before the release have been noted.
    void forget_held_key() { held_.reset(); }

private:
    void grab_on(Window window) const;
    [[nodiscard]] bool is_down(unsigned keycode) const;
    [[nodiscard]] bool is_repeat(const XKeyEvent& press) const;

    Display* display_ = nullptr;
    Hotkeys hotkeys_;
    std::map<Window, int> windows_;
    std::vector<Action> actions_;
    std::optional<XKeyEvent> held_;  ///< The last press that is not to repeat, until its release.
};

}  // namespace stereoshim::x11
