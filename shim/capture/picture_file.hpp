#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "shim/support/pixels.hpp"

/// Single pictures. Loading throws a std::runtime_error that names the file and the cause.
namespace stereoshim {

/// PNG or JPEG, whatever its name. Throws std::length_error past check_picture_size's limits.
Bitmap load_picture(const std::filesystem::path& path);

// The steps of loading. Their errors do not name the file.
std::string read_picture_file(const std::filesystem::path& path);
/// From the header alone, so that a huge picture can be refused at once.
Size stored_size(std::string_view file);
/// `orientation` is Exif's, for a file that does not say that it is turned.
Bitmap decode_picture(std::string_view file, int orientation = 1);
inline constexpr const char* damaged_file = "it is damaged or cut short";

/// Call in a catch block. Throws that error again, with the file's name in front.
[[noreturn]] void blame_file(const std::filesystem::path& path);

}  // namespace stereoshim
