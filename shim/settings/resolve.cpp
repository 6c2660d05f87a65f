#include "shim/settings/resolve.hpp"

#include <cstdlib>

#include "shim/settings/file.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

bool parse_into(Settings& settings, const Setting& setting, std::string_view text,
                const std::string& place, std::vector<std::string>& problems) {
    if (setting.syntax.parse(settings, trimmed(text))) return true;
    problems.push_back(place + ": " + in_quotes(text) + " is not a valid " + setting.name +
                       "; use: " + setting.syntax.values);
    return false;
}

void apply(ResolvedSettings& resolved, const Setting& setting, std::string_view text,
           const std::string& origin) {
    if (parse_into(resolved.values, setting, text, origin, resolved.problems)) {
        resolved.origins[&setting] = origin;
    }
}

void apply_file(ResolvedSettings& resolved, const std::string& program) {
    SettingsFile file = read_settings_file(resolved.file);
    resolved.problems = std::move(file.problems);
    for (const FileEntry& entry : file.entries) {
        if (entry.program.empty())
            apply(resolved, *entry.setting, entry.value, "file " + entry.place);
    }
    for (const FileEntry& entry : file.entries) {
        if (entry.program.empty()) continue;
        const std::string origin = "file " + entry.place + " [program." + entry.program + "]";
        if (entry.program == program) {
            apply(resolved, *entry.setting, entry.value, origin);
        } else {
            Settings unused;
            parse_into(unused, *entry.setting, entry.value, origin, resolved.problems);
        }
    }
}

}  // namespace

std::string environment_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value ? value : "";
}

ResolvedSettings resolve_settings(const SettingSources& sources) {
    ResolvedSettings resolved;
    resolved.file = sources.named_file;
    if (resolved.file.empty()) resolved.file = sources.variable(config_variable);
    const bool named = !resolved.file.empty();
    if (!named) resolved.file = sources.default_file;
    std::error_code unreachable;
    if (named || exists(resolved.file, unreachable)) {
        apply_file(resolved, program_name(sources.program));
    }

    for (const Setting& setting : setting_table()) {
        const std::string value = sources.variable(setting.variable());
        if (!value.empty()) apply(resolved, setting, value, "variable " + setting.variable());
    }
    for (const auto& [setting, value] : sources.flags) {
        apply(resolved, *setting, value, "flag " + setting->flag());
    }
    return resolved;
}

}  // namespace stereoshim
