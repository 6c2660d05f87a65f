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
/// And with this, the defaults that take the place of the table's. Each line is NAME=VALUE.
inline constexpr const char* defaults_variable = "STEREOSHIM_DEFAULTS";

/// A value from the short form of the command, or from a profile. It is never saved.
struct OtherDefault {
    const Setting* setting = nullptr;
    std::string value;
    std::string origin;
};

std::string print_defaults(const std::vector<OtherDefault>& defaults);
/// Leaves out the lines that name no setting.
std::vector<OtherDefault> parse_defaults(std::string_view text);

struct SettingSources {
    std::vector<OtherDefault> defaults;  ///< Later ones override earlier ones.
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
    std::filesystem::path main_file;          ///< The one that was read last; empty if none was.
    std::vector<std::string> problems;        ///< Each names what was left out, and why.
    bool problems_are_other_programs = true;  ///< All lie in tables that do not apply.
};

/// Flags override variables, which override the program's table, which overrides the top level,
/// which overrides the defaults.
ResolvedSettings resolve_settings(const SettingSources& sources);

}  // namespace stereoshim
