#pragma once

#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shim/support/geometry.hpp"

namespace stereoshim {

/// The shortest text that reads back as the same number, whatever the host's locale.
template <class Number>
std::string to_text(Number number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

inline std::string to_text(Size size) { return to_text(size.width) + " x " + to_text(size.height); }

/// Empty unless the whole text is a number in the range.
template <class Number>
std::optional<Number> to_number(std::string_view text, Number least, Number most) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number = error == std::errc() && end == text.data() + text.size();
    if (is_number && number >= least && number <= most) return number;
    return std::nullopt;
}

/// With this many decimals.
std::string to_fixed(double number, int decimals);

/// Takes on, true, yes and 1, and their opposites.
std::optional<bool> to_switch(std::string_view text);

/// ASCII only: the host's locale has no say.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// At least one part, each trimmed.
std::vector<std::string> split(std::string_view text, char separator);

/// How many letters must be added, dropped, changed or traded with a neighbour to turn one into the
/// other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// Of the start of the text.
std::size_t valid_utf8_length(std::string_view text);

/// Escapes control characters and bytes that are no UTF-8, so that a user's text cannot forge a
/// line, drive a terminal or spoil a file.
std::string printable(std::string_view text);

/// A user's text for a message: in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// A user's text as a string of JSON, with the escapes of printable().
std::string json_string(std::string_view text);

/// A line of a report, with the value in a column.
std::string labelled(const std::string& label, const std::string& value);

}  // namespace stereoshim
