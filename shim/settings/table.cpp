#include "shim/settings/table.hpp"

#include <algorithm>
#include <charconv>

#include "shim/support/immortal.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

template <class Number>
std::optional<Number> to_number(std::string_view text, Number least, Number most) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number = error == std::errc() && end == text.data() + text.size();
    if (is_number && number >= least && number <= most) return number;
    return std::nullopt;
}

/// `names` are in the order of the enumeration.
template <class Enum>
Syntax choice(Enum Settings::*member, const std::vector<std::string>& names) {
    return {"NAME", joined(names, ", "),
            [=](Settings& settings, std::string_view text) {
                const auto found = std::find(names.begin(), names.end(), lower_case(text));
                if (found == names.end()) return false;
                settings.*member = static_cast<Enum>(found - names.begin());
                return true;
            },
            [=](const Settings& settings) {
                return names.at(static_cast<std::size_t>(settings.*member));
            }};
}

Syntax on_or_off(bool Settings::*member) {
    return {"", "off, on",
            [=](Settings& settings, std::string_view text) {
                const std::string word = lower_case(text);
                const bool on = word == "on" || word == "true" || word == "yes" || word == "1";
                const bool off = word == "off" || word == "false" || word == "no" || word == "0";
                if (on || off) settings.*member = on;
                return on || off;
            },
            [=](const Settings& settings) { return settings.*member ? "on" : "off"; }};
}

template <class Number>
std::string range(Number least, Number most) {
    return (std::is_integral_v<Number> ? "a whole number from " : "a number from ") +
           to_text(least) + " to " + to_text(most);
}

template <class Number>
Syntax number(Number Settings::*member, const char* placeholder, Number least, Number most) {
    return {placeholder, range(least, most),
            [=](Settings& settings, std::string_view text) {
                const auto value = to_number(text, least, most);
                if (value) settings.*member = *value;
                return value.has_value();
            },
            [=](const Settings& settings) { return to_text(settings.*member); }};
}

template <class Number>
Syntax auto_or_number(std::optional<Number> Settings::*member, const char* placeholder,
                      Number least, Number most) {
    return {placeholder, "auto, or " + range(least, most),
            [=](Settings& settings, std::string_view text) {
                const auto value = to_number(text, least, most);
                const bool valid = value || lower_case(text) == "auto";
                if (valid) settings.*member = value;
                return valid;
            },
            [=](const Settings& settings) {
                return settings.*member ? to_text(*(settings.*member)) : "auto";
            }};
}

Syntax log_destination(std::filesystem::path Settings::*member) {
    return {"FILE", "auto, stderr, or the name of a file",
            [=](Settings& settings, std::string_view text) {
                const std::string word = lower_case(text);
                // Absolute, so that it means the same after the program changes its folder.
                std::error_code error;
                const auto path = std::filesystem::absolute(text, error);
                if (!error) {
                    settings.*member = word == "auto"          ? ""
                                       : word == log_to_stderr ? log_to_stderr
                                                               : path;
                }
                return !error;
            },
            [=](const Settings& settings) {
                return (settings.*member).empty() ? "auto" : (settings.*member).string();
            }};
}

std::vector<Setting> make_table() {
    return {
        {"source",
         choice(&Settings::source,
                {"quad", "above-below", "side-by-side", "rerender", "reproject"}),
         "Where the two eyes come from. quad: the program asks for quad-buffered stereo. "
         "above-below and side-by-side: it draws two viewports. rerender and reproject: it knows "
         "no stereo."},
        {"source-aspect", choice(&Settings::source_aspect, {"squeezed", "full"}),
         "full: the two viewports hold unsqueezed eyes, which keep their proportions."},
        {"force-stereo", on_or_off(&Settings::force_stereo),
         "Make every double-buffered visual and window stereo, asked for or not."},
        {"output",
         choice(&Settings::output,
                {"auto", "anaglyph", "rows", "columns", "checkerboard", "side-by-side",
                 "cross-eyed", "top-bottom", "above-below", "left", "right"}),
         "How the two eyes are laid out for the display. auto means anaglyph."},
        {"swap-eyes", on_or_off(&Settings::swap_eyes), "Show each eye in the place of the other."},
        {"gap", auto_or_number(&Settings::gap, "ROWS", 0, 1000),
         "The black rows between the eyes of above-below. auto derives them from the video mode, "
         "or takes 4% of the height where the mode has no timings."},
        {"glasses",
         choice(&Settings::glasses, {"red-cyan", "green-magenta", "amber-blue", "red-blue"}),
         "The filters of the anaglyph glasses, left eye first."},
        {"mix", choice(&Settings::mix, {"dubois", "color", "half-color", "gray"}),
         "How an anaglyph trades colour against ghosting. red-blue glasses always get gray."},
        {"shift", number(&Settings::shift, "PERCENT", -50.0, 50.0),
         "Slide the eyes apart by this percentage of the width. Positive pushes the scene back."},
        {"crosstalk", number(&Settings::crosstalk, "FRACTION", 0.0, 0.5),
         "The share of one eye's light that leaks to the other, to be cancelled. Not for "
         "anaglyph, left or right."},
        {"separation", auto_or_number(&Settings::separation, "PERCENT", 0.0, 20.0),
         "For rerender and reproject: the parallax at infinity, in percent of the width."},
        {"convergence", auto_or_number(&Settings::convergence, "DISTANCE", -1e30, 1e30),
         "For rerender and reproject: the distance that lies on the screen, in the program's "
         "units."},
        {"log", log_destination(&Settings::log),
         "Where messages from inside the program go. A file is appended to. auto is stderr on "
         "Linux, and a file on Windows."},
    };
}

}  // namespace

std::string Setting::variable() const {
    std::string variable = "STEREOSHIM_";
    for (const char letter : name) {
        variable += letter == '-' ? '_' : static_cast<char>(letter - 'a' + 'A');
    }
    return variable;
}

const std::vector<Setting>& setting_table() {
    static const Immortal<std::vector<Setting>> table(make_table());
    return *table;
}

const Setting* find_setting(std::string_view name) {
    const std::string wanted = lower_case(name);
    for (const Setting& setting : setting_table()) {
        if (setting.name == wanted) return &setting;
    }
    return nullptr;
}

std::string setting_names() {
    std::vector<std::string> names;
    for (const Setting& setting : setting_table()) names.push_back(setting.name);
    return joined(names, ", ");
}

}  // namespace stereoshim
