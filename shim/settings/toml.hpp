#pragma once

#include <string>

#define TOML_MAX_NESTED_VALUES 8
#include <toml++/toml.h>

namespace stereoshim {

/// Within our limits of nesting. Throws toml::parse_error or std::runtime_error.
toml::table parse_toml(const std::string& text);

}  // namespace stereoshim
