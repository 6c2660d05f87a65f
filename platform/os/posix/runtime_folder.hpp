#pragma once

#include <filesystem>
#include <vector>

#include "platform/os/posix/descriptor.hpp"

/// Where we keep sockets and links while programs run.
namespace stereoshim::posix {

/// With this the launcher names its own, because a start script may change XDG_RUNTIME_DIR.
inline constexpr const char* runtime_folder_variable = "STEREOSHIM_RUNTIME_FOLDER";

/// In order of preference. They need not exist.
std::vector<std::filesystem::path> runtime_folders();

/// Invalid unless it is the user's, and closed to all others.
Descriptor open_private(const std::filesystem::path& folder);

/// The first of them that is private, or can be made so. Throws if there is none.
std::filesystem::path make_runtime_folder();

}  // namespace stereoshim::posix
