#pragma once

#include <filesystem>
#include <string>

/// What the core needs to know of the process that it is in. Each platform defines these.
namespace stereoshim::process {

std::string executable();

/// stereoshim/config.toml in the user's configuration folder; empty if there is no such folder.
std::filesystem::path default_settings_file();

}  // namespace stereoshim::process
