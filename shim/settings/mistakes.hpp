#pragma once

#include <string>
#include <string_view>

namespace stereoshim {

/// What is wrong with a line that is no TOML, and how to write it.
std::string explain_line(std::string_view line);

}  // namespace stereoshim
