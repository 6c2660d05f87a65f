#pragma once

#include <string>

#include "shim/settings/table.hpp"

#define TOML_MAX_NESTED_VALUES 8
// toml++ 3.3 asserts at some bad keys before it reports them, and with NDEBUG assumes the same.
#define TOML_ASSERT(condition) static_cast<void>(0)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace stereoshim {

/// Within our limits of nesting. Throws toml::parse_error or std::runtime_error.
toml::table parse_toml(const std::string& text);

/// As they are written in a file.
std::string toml_string(const std::string& text);
std::string toml_value(const Setting& setting, const Settings& values);

}  // namespace stereoshim
