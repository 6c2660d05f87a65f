#pragma once

#include <string>

#include "shim/settings/settings.hpp"

/// The settings that the whole desktop and its programs tell each other, as lines of NAME=VALUE.
namespace stereoshim::whole_desktop {

/// Whether each eye gets a part of the monitor, so that all else on it is torn apart too.
bool splits_monitor(Output output);
inline bool is_asked_for(const Settings& settings) {
    return settings.desktop && splits_monitor(settings.output);
}

/// Those that hold for the whole monitor.
std::string shared_settings(const Settings& settings);
std::string changes_to_shared_settings(const Settings& before, const Settings& now);
/// The shared ones and the keys.
std::string settings_to_start_with(const Settings& settings);
/// Each program has its own of these. It starts with those that the desktop has off their default.
std::string settings_for_each_program(const Settings& settings);
/// Ignores what is invalid.
void apply(std::string_view lines, Settings& settings);

}  // namespace stereoshim::whole_desktop
