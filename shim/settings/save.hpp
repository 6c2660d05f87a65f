#pragma once

#include <filesystem>
#include <string>

#include "shim/settings/resolve.hpp"

namespace stereoshim {

/// Sets one key in the program's table of a settings file. All other bytes stay as they were.
std::string with_setting(std::string file, const std::string& program, const Setting& setting,
                         const Settings& values);

/// A line of a settings file for each value that is not the default.
std::string as_toml(const Settings& values);

/// Writes to the program's table all that the files would not give it by themselves, atomically.
/// Returns the file. Throws with the cause, and then leaves the file alone.
std::filesystem::path save_settings(const Settings& values, SettingSources sources);

}  // namespace stereoshim
