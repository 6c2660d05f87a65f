#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "shim/settings/table.hpp"

namespace stereoshim {

/// With these the launcher tells every process which file to read, and which table of it.
inline constexpr const char* config_variable = "STEREOSHIM_CONFIG";
inline constexpr const char* program_variable = "STEREOSHIM_PROGRAM";

struct SettingSources {
    std::map<const Setting*, std::string> flags;
    std::function<std::string(const std::string&)> variable;
    std::filesystem::path named_file;    ///< From --config. It must exist.
    std::filesystem::path default_file;  ///< Read if it exists and no other is named.
    std::filesystem::path file_beside;   ///< Overrides the default file, but not a named one.
    std::string program;                 ///< The command whose table applies.
};

struct ResolvedSettings {
    Settings values;
    std::map<const Setting*, std::string> origins;  ///< Lacks those left at their default.
    std::filesystem::path main_file;    ///< The one that was read last; empty if none was.
    std::vector<std::string> problems;  ///< Each names what was left out, and why.
};

/// Flags override variables, which override the program's table, which overrides the top level.
ResolvedSettings resolve_settings(const SettingSources& sources);

}  // namespace stereoshim
