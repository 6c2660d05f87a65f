#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// Entries in the desktop's menu. Each platform defines the functions, which throw Failure.
namespace stereoshim::cli {

/// As the launcher's first argument, it has errors shown in a dialog too.
inline constexpr const char* from_menu_flag = "--from-menu";

struct Shortcut {
    std::string name;
    std::filesystem::path program;       ///< It lends its icon and its file types.
    std::vector<std::string> arguments;  ///< The launcher's.
};

/// In place of any of that name. Returns its file.
std::filesystem::path add_shortcut(const Shortcut& shortcut);
/// False if there is none.
bool remove_shortcut(const std::string& name);

}  // namespace stereoshim::cli
