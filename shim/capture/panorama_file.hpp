#pragma once

#include <filesystem>

#include "shim/support/pixels.hpp"

namespace stereoshim {

/// Atomically: left over right as .png or .jpg, or in Cardboard Camera's form as .vr.jpg. Throws a
/// std::runtime_error that names the file and the cause.
void save_panorama(const std::filesystem::path& path, const ConstPixels& left,
                   const ConstPixels& right);

/// Refuses an unknown extension, and a place that cannot be written.
void check_panorama_path(const std::filesystem::path& path);

}  // namespace stereoshim
