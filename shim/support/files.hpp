#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// These throw a std::runtime_error that names the file and the cause.
namespace stereoshim {

/// Up to 1 MiB. This one leaves it to the caller to name the file.
std::string read_small_file(const std::filesystem::path& path);

/// A reader, and the disk after a crash, hold either the old file or all of the new one. A symbolic
/// link is followed, and a file that exists keeps its permissions.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Finds out now what would stop write_atomically later, short of a full disk. Leaves no file.
void check_writable(const std::filesystem::path& path);

}  // namespace stereoshim
