#pragma once

#include <filesystem>

#include "shim/support/pixels.hpp"

/// Pairs: .png, .jpg, .pns, .jps and .mpo, by extension in any letter case. Both functions throw a
/// std::runtime_error that names the cause.
namespace stereoshim {

/// Writes the file atomically. The pixels are RGBA, and their alpha is ignored.
void save_pair(const std::filesystem::path& path, const ConstPixels& left,
               const ConstPixels& right);

/// Refuses an unknown extension.
void check_pair_name(const std::filesystem::path& path);

}  // namespace stereoshim
