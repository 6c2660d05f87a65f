#pragma once

#include <string>

#include "shim/present/view_set.hpp"

namespace stereoshim::control {

/// Throws with the reason if the named setting could have no effect at the value that it has in
/// `settings`. For the presenter's thread.
void require_effect(const std::string& name, const Settings& settings, ViewSet& views);

}  // namespace stereoshim::control
