#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

namespace stereoshim {

/// The shortest text that reads back as the same number, whatever the host's locale.
template <class Number>
std::string to_text(Number number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

/// ASCII only: the host's locale has no say.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// Escapes control characters, so that a user's text cannot forge a line or drive a terminal.
std::string printable(std::string_view text);

/// A user's text for a message: in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace stereoshim
