#pragma once

#include "shim/settings/resolve.hpp"

namespace stereoshim {

/// The settings of this process, read on first use.
const ResolvedSettings& resolved_host_settings();

inline const Settings& host_settings() { return resolved_host_settings().values; }

}  // namespace stereoshim
