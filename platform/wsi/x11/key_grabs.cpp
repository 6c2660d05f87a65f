#include "platform/wsi/x11/key_grabs.hpp"

#include <string_view>

namespace stereoshim::x11 {
namespace {

constexpr unsigned caps_lock = XCB_MOD_MASK_LOCK;
constexpr unsigned num_lock = XCB_MOD_MASK_2;

unsigned modifiers_of(const Chord& chord) {
    return chord.ctrl * XCB_MOD_MASK_CONTROL | chord.alt * XCB_MOD_MASK_1 |
           chord.shift * XCB_MOD_MASK_SHIFT | chord.super * XCB_MOD_MASK_4;
}

/// For a layout that has no Latin letters. Its keyboards have those printed on them too.
xcb_keycode_t key_on_us_keyboard(xcb_keysym_t symbol) {
    for (const auto& [first_key, row] : {std::pair<int, std::string_view>(10, "1234567890"),
                                         {24, "qwertyuiop"},
                                         {38, "asdfghjkl"},
                                         {52, "zxcvbnm"}}) {
        const std::size_t column = row.find(static_cast<char>(symbol));
        if (symbol < 128 && column != std::string_view::npos) return first_key + column;
    }
    return XCB_GRAB_ANY;
}

}  // namespace

void KeyGrabs::connect(const Connection& connection) {
    connection_ = &connection;
    read_keyboard();
}

void KeyGrabs::set(const Hotkeys& hotkeys) {
    hotkeys_ = hotkeys;
    for (const auto& [window, count] : windows_) grab_on(window);
}

void KeyGrabs::add(xcb_window_t window) {
    if (windows_[window]++ == 0) grab_on(window);
}

void KeyGrabs::remove(xcb_window_t window) {
    if (--windows_[window] > 0) return;
    windows_.erase(window);
    xcb::ungrab_key(connection_->get(), XCB_GRAB_ANY, window, XCB_MOD_MASK_ANY);
}

void KeyGrabs::note(const xcb_generic_event_t& event) {
    if (type_of(event) == XCB_KEY_PRESS) press(as<xcb_key_press_event_t>(event));
    if (type_of(event) != XCB_MAPPING_NOTIFY) return;
    const auto before = keys_;
    read_keyboard();
    if (keys_ != before) set(hotkeys_);
}

bool KeyGrabs::is_pressed(const Chord& chord, xcb_keycode_t key) const {
    if (key != key_of(chord)) return false;
    const auto now = xcb::query_pointer(connection_->get(), connection_->default_root());
    return now && (now->mask & modifiers_of({true, true, true, true})) == modifiers_of(chord);
}

Deadline KeyGrabs::next_look() const {
    return held_ ? Deadline(Clock::now() + std::chrono::milliseconds(15)) : std::nullopt;
}

void KeyGrabs::read_keyboard() {
    const int first = connection_->setup().min_keycode;
    const int count = connection_->setup().max_keycode - first + 1;
    const auto mapping = xcb::get_keyboard_mapping(connection_->get(), first, count);
    if (!mapping) return;
    const xcb_keysym_t* symbols = xcb::get_keyboard_mapping_keysyms(mapping.get());
    const int levels = mapping->keysyms_per_keycode;
    keys_.clear();
    for (int level = 0; level < levels; ++level) {
        for (int key = 0; key < count; ++key)
            keys_.try_emplace(symbols[key * levels + level], first + key);
    }
}

xcb_keycode_t KeyGrabs::key_of(const Chord& chord) const {
    const auto found = keys_.find(chord.keysym);
    return found == keys_.end() ? key_on_us_keyboard(chord.keysym) : found->second;
}

void KeyGrabs::grab_on(xcb_window_t window) const {
    xcb_connection_t* connection = connection_->get();
    xcb::ungrab_key(connection, XCB_GRAB_ANY, window, XCB_MOD_MASK_ANY);
    for (const std::optional<Chord>& chord : hotkeys_) {
        if (!chord || key_of(*chord) == XCB_GRAB_ANY) continue;
        for (const unsigned locks : {0U, caps_lock, num_lock, caps_lock | num_lock}) {
            xcb::grab_key(connection, false, window, modifiers_of(*chord) | locks, key_of(*chord),
                          XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC);
        }
    }
}

void KeyGrabs::press(const xcb_key_press_event_t& event) {
    // Else the release of Ctrl and Shift could come to us, and the program would think them held.
    xcb::ungrab_keyboard(connection_->get(), XCB_CURRENT_TIME);
    xcb::flush(connection_->get());
    if (is_repeat(event)) return;
    const unsigned held = event.state & modifiers_of({true, true, true, true});
    for (std::size_t action = 0; action < hotkeys_.size(); ++action) {
        const std::optional<Chord>& chord = hotkeys_[action];
        if (chord && modifiers_of(*chord) == held && key_of(*chord) == event.detail) {
            actions_.push_back(static_cast<Action>(action));
            if (!is_step(actions_.back()) && is_down(event.detail)) held_ = event;
        }
    }
}

bool KeyGrabs::is_down(xcb_keycode_t key) const {
    const auto keymap = xcb::query_keymap(connection_->get());
    return keymap && keymap->keys[key / 8] >> key % 8 & 1;
}

/// A script can tap a key faster than we look, but no keyboard starts to repeat that soon.
bool KeyGrabs::is_repeat(const xcb_key_press_event_t& event) const {
    constexpr xcb_timestamp_t shortest_delay_ms = 120;
    return held_ && event.detail == held_->detail && event.time - held_->time > shortest_delay_ms;
}

}  // namespace stereoshim::x11
