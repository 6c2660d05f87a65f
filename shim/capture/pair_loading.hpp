#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "shim/support/pixels.hpp"

namespace stereoshim {

/// The left eye and the right, from a PNG with sTER, a PNS, a JPS or an MPO. What the file says of
/// itself counts before its name. It throws as load_picture does, with the limits for each eye.
std::array<Bitmap, 2> load_pair(const std::filesystem::path& path);

/// The same for a file in memory. Its errors do not name the file.
std::array<Bitmap, 2> decode_pair(std::string_view file, const std::filesystem::path& name);

}  // namespace stereoshim
