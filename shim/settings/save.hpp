#pragma once

#include <filesystem>
#include <string>

#include "shim/settings/resolve.hpp"

namespace stereoshim {

/// Sets one key in the program's table of a settings file. With no program, it is the top level.
/// All other bytes stay as they were.
std::string with_setting(std::string file, const std::string& program, const Setting& setting,
                         const Settings& values);

/// What the files give by themselves. Its `main_file` is where to save, and may not exist yet.
ResolvedSettings stored_settings(SettingSources sources);

/// A line of a settings file for each value that is not the stored one.
std::string differences_as_toml(const Settings& values, const Settings& stored);

/// Writes to the program's table all that the files would not give it by themselves, atomically.
/// Returns the file. Throws with the cause, and then leaves the file alone.
std::filesystem::path save_settings(const Settings& values, const SettingSources& sources);

}  // namespace stereoshim
