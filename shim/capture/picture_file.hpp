#pragma once

#include <filesystem>

#include "shim/support/pixels.hpp"

/// Single pictures. Both functions throw a std::runtime_error that names the file and the cause.
namespace stereoshim {

/// PNG or JPEG, whatever its name. Throws std::length_error past check_picture_size's limits.
Bitmap load_picture(const std::filesystem::path& path);

/// Atomically, as .png, .jpg or .jpeg.
void save_picture(const std::filesystem::path& path, const ConstPixels& picture);

}  // namespace stereoshim
