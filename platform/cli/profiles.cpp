#include "platform/cli/profiles.hpp"

#include <algorithm>

#include "shim/host/process.hpp"
#include "shim/settings/file.hpp"
#include "shim/settings/toml.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

std::vector<std::string> words_in(const toml::table& table, const char* key) {
    std::vector<std::string> words;
    if (const toml::array* list = table[key].as_array()) {
        for (const toml::node& word : *list) words.push_back(word.value_or(std::string()));
    }
    return words;
}

std::map<std::string, std::string> values_in(const toml::table& table, const char* key) {
    std::map<std::string, std::string> values;
    if (const toml::table* inner = table[key].as_table()) {
        for (const auto& [name, value] : *inner)
            values.emplace(name.str(), value.value_or(std::string()));
    }
    return values;
}

Profile read_profile(const std::string& name, const toml::table& table) {
    Profile profile{name,
                    {},
                    values_in(table, "variables"),
                    words_in(table, "arguments"),
                    words_in(table, "unless-given")};
    for (const auto& [key, value] : values_in(table, "settings")) {
        const Setting* setting = find_setting(key);
        if (!setting) throw std::runtime_error("there is no setting " + in_quotes(key));
        profile.settings.push_back({setting, value, "profile " + name});
    }
    return profile;
}

std::filesystem::path profiles_file() { return libraries_folder() / "profiles.toml"; }

}  // namespace

void Profile::add_to(Command& command) const {
    for (const auto& [variable, value] : variables) {
        if (process::variable(variable).empty()) command.variables[variable] = value;
    }
    if (std::ranges::find_first_of(command.words, unless_given) == command.words.end())
        command.added_arguments = arguments;
}

std::optional<Profile> find_profile(const std::string& choice, const std::string& program) {
    if (choice == no_profile) return std::nullopt;
    std::vector<std::string> names;
    try {
        for (const auto& [key, node] : parse_toml(read_small_file(profiles_file()))) {
            const toml::table* table = node.as_table();
            if (!table) throw std::runtime_error(in_quotes(key.str()) + " is no table");
            const std::string& name = names.emplace_back(key.str());
            const bool is_it =
                choice == automatic_profile
                    ? std::ranges::count(words_in(*table, "commands"), program_name(program)) > 0
                    : name == choice;
            if (is_it) return read_profile(name, *table);
        }
    } catch (const std::runtime_error& error) {
        throw Failure(broken_installation,
                      "cannot use " + profiles_file().string() + ": " + error.what());
    }
    if (choice == automatic_profile) return std::nullopt;
    throw Failure(bad_usage, "there is no profile " + in_quotes(choice) + "; use: none, auto, " +
                                 joined(names, ", "));
}

std::string describe(const Profile& profile) {
    const std::string start = "# The profile " + profile.name;
    std::string text;
    for (const OtherDefault& each : profile.settings)
        text += start + " makes " + each.setting->name + " " + each.value + " by default.\n";
    for (const auto& [name, value] : profile.variables)
        text.append(start)
            .append(" sets the variable ")
            .append(name)
            .append("=")
            .append(value)
            .append(".\n");
    std::vector<std::string> quoted(profile.arguments.size());
    std::ranges::transform(profile.arguments, quoted.begin(), in_quotes);
    if (!quoted.empty()) text += start + " adds the arguments " + joined(quoted, " ") + ".\n";
    return text;
}

}  // namespace stereoshim::cli
