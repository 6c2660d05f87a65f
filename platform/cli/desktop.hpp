#pragma once

#include "shim/settings/settings.hpp"

/// Starting the process that lays out the whole desktop. Each platform defines these, and they
/// throw Failure where the desktop cannot be read.
namespace stereoshim::cli {

/// `stereoshim desktop`. Returns its status, unless the launcher can become it.
int run_desktop(const Settings& settings);
/// Starts one if there is none. It stays for as long as this process runs.
void hold_desktop(const Settings& settings);

}  // namespace stereoshim::cli
