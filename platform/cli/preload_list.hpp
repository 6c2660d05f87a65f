#pragma once

#include <filesystem>

namespace stereoshim::cli {

/// Puts the library for this program, and for all that it starts, into LD_PRELOAD. Throws Failure.
void preload_for(const std::filesystem::path& program);

}  // namespace stereoshim::cli
