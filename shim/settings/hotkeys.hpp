#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stereoshim {

/// What a hotkey does.
enum class Action {
    stereo,
    swap_eyes,
    separation_down,
    separation_up,
    convergence_down,
    convergence_up,
    shift_down,
    shift_up,
    gap_down,
    gap_up,
    next_output,
    snapshot,
    record,
    save,
    leave_desktop,
    help,
};

/// Whether it moves a number, so that holding its key makes sense.
constexpr bool is_step(Action action) {
    return action >= Action::separation_down && action <= Action::gap_up;
}

/// A key with the modifiers that are held.
struct Chord {
    bool ctrl = false;
    bool alt = false;
    bool shift = false;
    bool super = false;
    unsigned keysym = 0;       ///< The key, as X11 numbers it.
    unsigned virtual_key = 0;  ///< And as Windows does.

    auto operator<=>(const Chord&) const = default;
};

/// One for each Action; empty if it has no key.
struct Hotkeys : std::array<std::optional<Chord>, static_cast<std::size_t>(Action::help) + 1> {
    using array::operator[];
    reference operator[](Action action) { return at(static_cast<std::size_t>(action)); }
    const_reference operator[](Action action) const { return at(static_cast<std::size_t>(action)); }
};

Hotkeys default_hotkeys();
/// Takes `on`, `off` or ACTION=KEY, or several of these with commas between. Empty if invalid.
std::optional<Hotkeys> parse_hotkeys(std::string_view text);
std::string print_hotkeys(const Hotkeys& hotkeys);
std::string hotkey_syntax();

/// As a keyboard has it: Ctrl+Shift+F2.
std::string label_of(const Chord& chord);
/// A line for each action that has a key, with a tab between the key and what it does.
std::vector<std::string> explain(const Hotkeys& hotkeys);

}  // namespace stereoshim
