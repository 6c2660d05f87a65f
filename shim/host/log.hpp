#pragma once

#include <string>

namespace stereoshim {

/// Writes a line to the log, unless this process has written the same one before.
void log_once(const std::string& message) noexcept;

}  // namespace stereoshim
