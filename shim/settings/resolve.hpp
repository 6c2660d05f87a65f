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

/// An environment variable's value; empty if it is not set.
std::string environment_variable(const std::string& name);

struct SettingSources {
    std::map<const Setting*, std::string> flags;
    std::function<std::string(const std::string&)> variable = environment_variable;
    std::filesystem::path named_file;    ///< From --config. It must exist.
    std::filesystem::path default_file;  ///< Read if it exists and no other is named.
    std::string program;                 ///< The command whose table applies.
};

struct ResolvedSettings {
    Settings values;
    std::map<const Setting*, std::string> origins;  ///< Lacks those left at their default.
    std::filesystem::path file;                     ///< Where the file was looked for.
    std::vector<std::string> problems;              ///< Each names what was left out, and why.
};

/// Flags override variables, which override the program's table, which overrides the top level.
ResolvedSettings resolve_settings(const SettingSources& sources);

}  // namespace stereoshim
