#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "shim/settings/table.hpp"

namespace stereoshim {

/// One `key = value` of a settings file. The value has not been checked yet.
struct FileEntry {
    const Setting* setting = nullptr;
    std::string value;
    std::string program;  ///< The NAME of its [program.NAME] table; empty at the top level.
    std::string place;    ///< FILE:LINE
};

struct SettingsFile {
    std::vector<FileEntry> entries;
    std::vector<std::string> problems;
    std::set<std::string>
        tables_with_problems{};  ///< By their programs; "" is the rest of the file.
};

SettingsFile read_settings_file(const std::filesystem::path& path);

/// What NAME a command or a table's heading stands for: its base name, in lower case, less `.exe`.
std::string program_name(std::string_view command);

}  // namespace stereoshim
