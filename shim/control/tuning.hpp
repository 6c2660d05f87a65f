#pragma once

#include <string>

#include "shim/present/view.hpp"

namespace stereoshim::control {

/// Takes one step from what `shown` has, for any action but snapshot and save. Returns the notice.
/// `first_output` is the one that the program started with, which next-output comes back to.
std::string tune(Settings& settings, Action action, const ViewStatus& shown, Output first_output);

/// The same for a setting that the test card adjusts. Throws for any other.
std::string step(Settings& settings, std::string_view name, bool up, const ViewStatus& shown);

}  // namespace stereoshim::control
