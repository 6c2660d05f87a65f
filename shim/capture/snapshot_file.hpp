#pragma once

#include <array>
#include <filesystem>

#include "shim/settings/settings.hpp"
#include "shim/support/pixels.hpp"

/// These write atomically, and throw a std::runtime_error that names the file and the cause.
namespace stereoshim {

/// As .png, .jpg or .jpeg.
void save_picture(const std::filesystem::path& path, const ConstPixels& picture);

/// As a pair, or as the one picture that `settings.save_as` asks for.
void save_snapshot(const std::filesystem::path& path, const std::array<ConstPixels, 2>& eyes,
                   const Settings& settings);

/// Refuses a name that does not suit the settings, and a place that cannot be written.
void check_snapshot_path(const std::filesystem::path& path, const Settings& settings = {});

}  // namespace stereoshim
