#include "platform/x11/desktop/key_grabs.hpp"

#include <array>

namespace stereoshim::x11 {
namespace {

constexpr unsigned caps_lock = LockMask;
constexpr unsigned num_lock = Mod2Mask;

unsigned modifiers_of(const Chord& chord) {
    return chord.ctrl * ControlMask | chord.alt * Mod1Mask | chord.shift * ShiftMask |
           chord.super * Mod4Mask;
}

}  // namespace

void KeyGrabs::set(const Hotkeys& hotkeys) {
    hotkeys_ = hotkeys;
    for (const auto& [window, count] : windows_) grab_on(window);
}

void KeyGrabs::add(Window window) {
    if (windows_[window]++ == 0) grab_on(window);
}

void KeyGrabs::remove(Window window) {
    if (--windows_[window] > 0) return;
    windows_.erase(window);
    xlib::UngrabKey(display_, AnyKey, AnyModifier, window);
}

void KeyGrabs::note(const XEvent& event) {
    if (event.type == MappingNotify) {
        XMappingEvent change = event.xmapping;
        xlib::RefreshKeyboardMapping(&change);
        set(hotkeys_);
    }
    if (event.type != KeyPress) return;
    // Else the release of Ctrl and Shift could come to us, and the program would think them held.
    xlib::UngrabKeyboard(display_, CurrentTime);
    if (is_repeat(event.xkey)) return;
    const unsigned held = event.xkey.state & modifiers_of({true, true, true, true});
    for (std::size_t action = 0; action < hotkeys_.size(); ++action) {
        const std::optional<Chord>& chord = hotkeys_[action];
        if (chord && modifiers_of(*chord) == held &&
            xlib::KeysymToKeycode(display_, chord->keysym) == event.xkey.keycode) {
            actions_.push_back(static_cast<Action>(action));
            if (!is_step(actions_.back()) && is_down(event.xkey.keycode)) held_ = event.xkey;
        }
    }
}

Deadline KeyGrabs::next_look() const {
    return held_ ? Deadline(Clock::now() + std::chrono::milliseconds(15)) : std::nullopt;
}

bool KeyGrabs::is_down(unsigned keycode) const {
    std::array<char, 32> keys{};
    xlib::QueryKeymap(display_, keys.data());
    return keys[keycode / 8] >> keycode % 8 & 1;
}

/// A script can tap a key faster than we look, but no keyboard starts to repeat that soon.
bool KeyGrabs::is_repeat(const XKeyEvent& press) const {
    constexpr Time shortest_delay_ms = 120;
    return held_ && press.keycode == held_->keycode && press.time - held_->time > shortest_delay_ms;
}

void KeyGrabs::grab_on(Window window) const {
    xlib::UngrabKey(display_, AnyKey, AnyModifier, window);
    for (const std::optional<Chord>& chord : hotkeys_) {
        const KeyCode key = chord ? xlib::KeysymToKeycode(display_, chord->keysym) : AnyKey;
        if (key == AnyKey) continue;
        for (const unsigned locks : {0U, caps_lock, num_lock, caps_lock | num_lock}) {
            xlib::GrabKey(display_, key, modifiers_of(*chord) | locks, window, False, GrabModeAsync,
                          GrabModeAsync);
        }
    }
}

}  // namespace stereoshim::x11
