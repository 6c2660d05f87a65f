#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "platform/wsi/x11/connection.hpp"
#include "shim/settings/hotkeys.hpp"
#include "shim/support/time.hpp"

namespace stereoshim::x11 {

/// Has the server send us the hotkeys, and no other key, while the focus is within certain windows.
class KeyGrabs {
public:
    void connect(const Connection& connection);
    void set(const Hotkeys& hotkeys);

    /// A window may be added several times, and then stays until it has been removed as often.
    void add(xcb_window_t window);
    void remove(xcb_window_t window);

    void note(const xcb_generic_event_t& event);
    std::vector<Action> take_actions() { return std::exchange(actions_, {}); }

    /// Whether this key, which has just gone down, completes the chord.
    [[nodiscard]] bool is_pressed(const Chord& chord, xcb_keycode_t key) const;

    /// The program gets a hotkey's release, and we do not. So we look for it, every few moments.
    [[nodiscard]] Deadline next_look() const;
    [[nodiscard]] bool is_released() const { return held_ && !is_down(held_->detail); }
    /// Call it after the repeats that came before the release have been noted.
    void forget_held_key() { held_.reset(); }

private:
    void read_keyboard();
    /// XCB_GRAB_ANY if the keyboard has no such key.
    [[nodiscard]] xcb_keycode_t key_of(const Chord& chord) const;
    void grab_on(xcb_window_t window) const;
    void press(const xcb_key_press_event_t& event);
    [[nodiscard]] bool is_down(xcb_keycode_t key) const;
    [[nodiscard]] bool is_repeat(const xcb_key_press_event_t& event) const;

    const Connection* connection_ = nullptr;
    Hotkeys hotkeys_;
    std::map<xcb_keysym_t, xcb_keycode_t> keys_;
    std::map<xcb_window_t, int> windows_;
    std::vector<Action> actions_;
    /// The last press that is not to repeat, until its release.
    std::optional<xcb_key_press_event_t> held_;
};

}  // namespace stereoshim::x11
