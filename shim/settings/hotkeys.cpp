#include "shim/settings/hotkeys.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

constexpr std::array<std::string_view, Hotkeys().size()> action_names{
    "stereo",           "swap-eyes",      "separation-down", "separation-up",
    "convergence-down", "convergence-up", "shift-down",      "shift-up",
    "gap-down",         "gap-up",         "next-output",     "snapshot",
    "record",           "save",           "leave-desktop",   "help"};

constexpr std::array<std::string_view, Hotkeys().size()> meanings{
    "Turn stereo off or on",
    "Swap the eyes",
    "Less depth",
    "More depth",
    "Put the screen nearer the front of the scene",
    "Put the screen deeper in the scene",
    "Pull the picture forward",
    "Push the picture back",
    "Narrow a sync doubler's gap",
    "Widen that gap",
    "Try the next output",
    "Save a picture",
    "Start or stop a movie",
    "Keep these settings",
    "Give the ordinary desktop back",
    "Show or hide the keys"};

constexpr std::array<std::pair<std::string_view, bool Chord::*>, 4> modifiers{
    {{"ctrl", &Chord::ctrl},
     {"alt", &Chord::alt},
     {"shift", &Chord::shift},
     {"super", &Chord::super}}};

struct Key {
    std::string name;
    unsigned keysym;
    unsigned virtual_key;
};

std::vector<Key> all_keys() {
    std::vector<Key> keys{
        {"space", 0x20, 0x20},      {"enter", 0xff0d, 0x0d}, {"pause", 0xff13, 0x13},
        {"home", 0xff50, 0x24},     {"left", 0xff51, 0x25},  {"up", 0xff52, 0x26},
        {"right", 0xff53, 0x27},    {"down", 0xff54, 0x28},  {"pageup", 0xff55, 0x21},
        {"pagedown", 0xff56, 0x22}, {"end", 0xff57, 0x23},   {"insert", 0xff63, 0x2d},
        {"delete", 0xffff, 0x2e}};
    for (unsigned index = 0; index < 26; ++index) {
        keys.push_back({{static_cast<char>('a' + index)}, 'a' + index, 'A' + index});
        if (index < 10) keys.push_back({to_text(index), '0' + index, '0' + index});
        if (index < 12) keys.push_back({"f" + to_text(index + 1), 0xffbe + index, 0x70 + index});
    }
    return keys;
}

std::optional<Chord> parse_chord(std::string_view text) {
    std::vector<std::string> words = split(text, '+');
    const std::vector<Key> keys = all_keys();
    const auto key = std::ranges::find(keys, words.back(), &Key::name);
    if (key == keys.end()) return std::nullopt;
    Chord chord{.keysym = key->keysym, .virtual_key = key->virtual_key};
    words.pop_back();
    for (const auto& [name, held] : modifiers) chord.*held = std::erase(words, name) > 0;
    return words.empty() ? std::optional(chord) : std::nullopt;
}

std::string print_chord(const Chord& chord) {
    std::string text;
    for (const auto& [name, held] : modifiers) {
        if (chord.*held) text.append(name).append("+");
    }
    const std::vector<Key> keys = all_keys();
    return text + std::ranges::find(keys, chord.keysym, &Key::keysym)->name;
}

}  // namespace

Hotkeys default_hotkeys() {
    Hotkeys hotkeys;
    for (std::size_t action = 0; action < 12; ++action) {
        hotkeys[action] = parse_chord("ctrl+shift+f" + to_text(action + 1));
    }
    hotkeys[Action::record] = parse_chord("ctrl+shift+m");
    hotkeys[Action::save] = parse_chord("ctrl+shift+enter");
    hotkeys[Action::leave_desktop] = parse_chord("ctrl+alt+shift+q");
    hotkeys[Action::help] = parse_chord("ctrl+shift+h");
    return hotkeys;
}

std::optional<Hotkeys> parse_hotkeys(std::string_view text) {
    Hotkeys hotkeys = default_hotkeys();
    std::set<Chord> named;
    for (const std::string& item : split(lower_case(text), ',')) {
        if (const std::optional<bool> on = to_switch(item)) {
            hotkeys = *on ? default_hotkeys() : Hotkeys();
            continue;
        }
        const std::vector<std::string> sides = split(item, '=');
        const auto* action = std::ranges::find(action_names, sides.front());
        if (sides.size() != 2 || action == action_names.end()) return std::nullopt;
        const std::optional<Chord> chord = parse_chord(sides.back());
        if (chord ? !named.insert(*chord).second : sides.back() != "none") return std::nullopt;
        std::ranges::replace(hotkeys, chord, std::optional<Chord>());  // From its default action.
        hotkeys.at(action - action_names.begin()) = chord;
    }
    return hotkeys;
}

std::string print_hotkeys(const Hotkeys& hotkeys) {
    const bool mostly_off =
        std::ranges::count(hotkeys, std::optional<Chord>()) * 2 > std::ssize(hotkeys);
    const Hotkeys base = mostly_off ? Hotkeys() : default_hotkeys();
    std::string text = mostly_off ? "off" : "on";
    for (std::size_t action = 0; action < hotkeys.size(); ++action) {
        const std::optional<Chord>& chord = hotkeys[action];
        if (chord == base[action]) continue;
        text.append(",").append(action_names[action]).append("=");
        text += chord ? print_chord(*chord) : "none";
    }
    return text;
}

std::string label_of(const Chord& chord) {
    std::vector<std::string> words = split(print_chord(chord), '+');
    for (std::string& word : words) {
        if (word.front() >= 'a') word.front() += 'A' - 'a';
    }
    return joined(words, "+");
}

std::vector<std::string> explain(const Hotkeys& hotkeys) {
    std::vector<std::string> lines;
    for (std::size_t action = 0; action < hotkeys.size(); ++action) {
        if (const auto& chord = hotkeys[action])
            lines.push_back(label_of(*chord).append("\t").append(meanings[action]));
    }
    return lines;
}

std::string hotkey_syntax() {
    return "on, off, or a list such as save=ctrl+alt+s,snapshot=none, with each key once. The "
           "actions are " +
           joined({action_names.begin(), action_names.end()}, ", ");
}

}  // namespace stereoshim
