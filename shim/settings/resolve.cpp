#include "shim/settings/resolve.hpp"

#include <cstdlib>

#include "shim/settings/file.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

bool parse_into(Settings& settings, const Setting& setting, std::string_view text,
                const std::string& place, std::vector<std::string>& problems) {
    if (setting.syntax.parse(settings, trimmed(text))) return true;
    problems.push_back(place + ": " + setting.complaint_about(text));
    return false;
}

void apply(ResolvedSettings& resolved, const Setting& setting, std::string_view text,
           const std::string& origin) {
    if (parse_into(resolved.values, setting, text, origin, resolved.problems)) {
        resolved.origins[&setting] = origin;
    } else {
        resolved.problems_are_other_programs = false;
    }
}

void apply_file(ResolvedSettings& resolved, const std::filesystem::path& path,
                const std::string& program) {
    const SettingsFile file = read_settings_file(path);
    const std::size_t most_problems = resolved.problems.size() + 5;
    resolved.main_file = path;
    if (file.tables_with_problems.contains("") || file.tables_with_problems.contains(program))
        resolved.problems_are_other_programs = false;
    resolved.problems.insert(resolved.problems.end(), file.problems.begin(), file.problems.end());
    for (const FileEntry& entry : file.entries) {
        if (entry.program.empty()) {
            apply(resolved, *entry.setting, entry.value, "file " + entry.place);
        }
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
    if (resolved.problems.size() <= most_problems) return;
    const std::size_t more = resolved.problems.size() - most_problems;
    resolved.problems.resize(most_problems);
    resolved.problems.push_back(path.string() + ": and " + to_text(more) + " more wrong lines");
}

}  // namespace

std::string print_defaults(const std::vector<OtherDefault>& defaults) {
    std::string text;
    for (const OtherDefault& each : defaults) text += each.setting->name + "=" + each.value + "\n";
    return text;
}

std::vector<OtherDefault> parse_defaults(std::string_view text) {
    std::vector<OtherDefault> defaults;
    for (const std::string& line : split(text, '\n')) {
        const std::size_t equals = line.find('=');
        if (const Setting* setting = find_setting(line.substr(0, equals)))
            defaults.push_back(
                {setting, line.substr(equals + 1), std::string("variable ") + defaults_variable});
    }
    return defaults;
}

ResolvedSettings resolve_settings(const SettingSources& sources) {
    ResolvedSettings resolved;
    for (const auto& [setting, value, origin] : sources.defaults)
        apply(resolved, *setting, value, origin);
    const std::string program = program_name(sources.program);
    std::filesystem::path named = sources.named_file;
    if (named.empty()) named = with_home_folder(sources.variable(config_variable));
    for (const auto& path : {named.empty() ? sources.default_file : "", sources.file_beside}) {
        if (std::error_code unreachable; exists(path, unreachable)) {
            apply_file(resolved, path, program);
        }
    }
    if (!named.empty()) apply_file(resolved, named, program);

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
