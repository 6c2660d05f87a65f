#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "shim/settings/settings.hpp"

/// Where a movie goes, and what compresses it. These throw a std::runtime_error that names the
/// cause.
namespace stereoshim {

/// Differs once the file has been written again. Empty if there is nothing in it to lose.
std::string stamp_of(const std::filesystem::path& movie);

bool is_being_recorded(const std::filesystem::path& movie);

/// This name, or else the first of NAME-2, NAME-3 and so on that holds no movie. Empty if one of
/// them is being recorded.
std::optional<std::filesystem::path> free_movie_name(const std::filesystem::path& movie);

/// Refuses an unknown extension, a place that cannot be written, and a movie that is being
/// recorded.
void check_movie_path(const std::filesystem::path& movie);

/// `search_path` is the variable PATH. If there is none, the error says how to get it.
std::filesystem::path find_ffmpeg(const Settings& settings, const std::string& search_path);

}  // namespace stereoshim
