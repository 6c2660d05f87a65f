#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "shim/settings/table.hpp"
#include "shim/support/text.hpp"

/// The kinds of value that settings have.
namespace stereoshim::syntax {

/// `parse` gives the value of a text, or nothing if it is invalid; `print` does the reverse.
template <class Value, class Parse, class Print>
Syntax of(Value Settings::*member, const char* placeholder, std::string values, Parse parse,
          Print print) {
    constexpr bool names_a_file =
        std::is_same_v<Value, std::filesystem::path> || std::is_same_v<Value, EmitterChoice>;
    return {placeholder, std::move(values),
            [=](Settings& settings, std::string_view text) {
                const std::optional<Value> value = parse(text);
                if (value) settings.*member = *value;
                return value.has_value();
            },
            [=](const Settings& settings) -> std::string { return print(settings.*member); },
            names_a_file};
}

/// `names` are in the order of the enumeration.
template <class Enum>
Syntax choice(Enum Settings::*member, const std::vector<std::string>& names) {
    return of(
        member, "NAME", joined(names, ", "),
        [=](std::string_view text) -> std::optional<Enum> {
            const auto found = std::find(names.begin(), names.end(), lower_case(text));
            if (found == names.end()) return std::nullopt;
            return static_cast<Enum>(found - names.begin());
        },
        [=](Enum value) { return names.at(static_cast<std::size_t>(value)); });
}

template <class Number>
std::string range(Number least, Number most) {
    return (std::is_integral_v<Number> ? "a whole number from " : "a number from ") +
           to_text(least) + " to " + to_text(most);
}

template <class Number>
Syntax number(Number Settings::*member, const char* placeholder, Number least, Number most) {
    return of(
        member, placeholder, range(least, most),
        [=](std::string_view text) { return to_number(text, least, most); }, to_text<Number>);
}

template <class Number>
Syntax auto_or_number(std::optional<Number> Settings::*member, const char* placeholder,
                      Number least, Number most) {
    return of(
        member, placeholder, "auto, or " + range(least, most),
        [=](std::string_view text) -> std::optional<std::optional<Number>> {
            const std::optional<Number> value = to_number(text, least, most);
            if (!value && lower_case(text) != "auto") return std::nullopt;
            return std::make_optional(value);
        },
        [](std::optional<Number> value) { return value ? to_text(*value) : "auto"; });
}

Syntax on_or_off(bool Settings::*member);

/// The first of `words` stands for an empty path, and any others for themselves.
Syntax path(std::filesystem::path Settings::*member, const char* placeholder,
            const std::vector<std::string>& words);

/// `names` are those of all outputs.
Syntax still_output(const std::vector<std::string>& names);
Syntax movie_file();
Syntax profile();
Syntax emitter();
Syntax monitors();

}  // namespace stereoshim::syntax
