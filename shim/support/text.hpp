#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stereoshim {

/// ASCII only: the host's locale has no say.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// Escapes control characters, so that a user's text cannot forge a line or drive a terminal.
std::string printable(std::string_view text);

/// A user's text for a message: in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace stereoshim
