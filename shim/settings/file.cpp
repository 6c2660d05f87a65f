#include "shim/settings/file.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>

#include "shim/settings/toml.hpp"

#include "shim/settings/mistakes.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

constexpr int max_dots_on_a_line = 64;

/// The parser limits nested brackets, but recurses without limit over keys such as a.b.c.
void refuse_deep_keys(const std::string& text) {
    std::istringstream lines(text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        line = line.substr(0, line.find('#', line.find_last_of("\"'") + 1));
        if (std::count(line.begin(), line.end(), '.') > max_dots_on_a_line) {
            throw std::runtime_error("line " + std::to_string(number) +
                                     " nests past the limit of " +
                                     std::to_string(max_dots_on_a_line) + " dots");
        }
    }
}

std::string text_of(const toml::node& value) {
    if (const auto* text = value.as_string()) return text->get();
    std::ostringstream text;
    text.imbue(std::locale::classic());
    if (const auto* integer = value.as_integer()) {
        text << integer->get();  // In decimal, however it was written.
    } else {
        value.visit([&](const auto& typed) { text << typed; });
    }
    return text.str();
}

std::string explain(const toml::parse_error& error, const std::string& text) {
    const auto says = [&](const char* words) {
        return error.description().find(words) != std::string_view::npos;
    };
    if (says("nested"))
        return "brackets are nested past the limit of " + to_text(TOML_MAX_NESTED_VALUES);
    const std::vector<std::string> lines = split(text, '\n');
    const std::string& line =
        lines.at(std::clamp<std::size_t>(error.source().begin.line, 1, lines.size()) - 1);
    if (says("redefine") && !line.starts_with('['))
        return in_quotes(split(line, '=').front()) + " is set twice; keep one";
    return explain_line(line);
}

/// The library keeps them in the order of their keys.
auto in_order_of_lines(const toml::table& table) {
    std::multimap<unsigned, std::pair<const toml::key&, const toml::node&>> entries;
    for (const auto& [key, value] : table)
        entries.emplace(key.source().begin.line,
                        std::pair<const toml::key&, const toml::node&>(key, value));
    return entries;
}

class Reader {
public:
    explicit Reader(std::string path) : path_(std::move(path)) {}

    SettingsFile read(const toml::table& top) && {
        for (const auto& [line, entry] : in_order_of_lines(top)) {
            const auto& [key, value] = entry;
            if (lower_case(key.str()) == "program") {
                read_programs(key, value);
            } else {
                read_entry(key, value, "");
            }
        }
        return std::move(file_);
    }

private:
    void read_programs(const toml::key& heading, const toml::node& programs) {
        constexpr auto advice = "a program's settings go in a table named [program.NAME]";
        if (!programs.is_table()) return complain("", heading, advice);
        for (const auto& [name, table] : *programs.as_table()) {
            const std::string program = program_name(name.str());
            if (!table.is_table() || program.empty()) {
                complain("", name, advice);
                continue;
            }
            for (const auto& [line, entry] : in_order_of_lines(*table.as_table()))
                read_entry(entry.first, entry.second, program);
        }
    }

    void read_entry(const toml::key& key, const toml::node& value, const std::string& program) {
        const Setting* setting = find_setting(key.str());
        if (!setting && value.is_table()) {
            return complain(program, key,
                            "unknown table " + in_quotes(key.str()) +
                                "; tables are [program.NAME], or [program.\"NAME\"] if the "
                                "name has a dot");
        }
        if (!setting) {
            return complain(program, key,
                            "unknown setting " + in_quotes(key.str()) +
                                "; the settings are: " + setting_names());
        }
        if (!value.is_value()) {
            return complain(program, key,
                            setting->name + " takes one value: " + setting->syntax.values);
        }
        // TOML lets this through when the two differ in letter case.
        if (!seen_.emplace(program, setting).second) {
            return complain(program, key, setting->name + " is set twice");
        }
        file_.entries.push_back({setting, text_of(value), program, place(key)});
    }

    void complain(const std::string& program, const toml::key& key, const std::string& problem) {
        file_.tables_with_problems.insert(program);
        file_.problems.push_back(place(key) + ": " + problem);
    }

    [[nodiscard]] std::string place(const toml::key& key) const {
        return path_ + ":" + std::to_string(key.source().begin.line);
    }

    std::string path_;
    SettingsFile file_;
    std::set<std::pair<std::string, const Setting*>> seen_;
};

}  // namespace

toml::table parse_toml(const std::string& text) {
    refuse_deep_keys(text);
    return toml::parse(text);
}

std::string toml_string(const std::string& text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

std::string toml_value(const Setting& setting, const Settings& values) {
    std::string text = setting.syntax.print(values);
    if (setting.is_switch()) return text == "on" ? "true" : "false";
    const auto number = to_number(text, -1e18, 1e18);
    return number && to_text(*number) == text ? text : toml_string(text);
}

SettingsFile read_settings_file(const std::filesystem::path& path) try {
    const std::string text = read_small_file(path);
    try {
        return Reader(path.string()).read(parse_toml(text));
    } catch (const toml::parse_error& error) {
        const std::size_t line = error.source().begin.line;
        return {{}, {path.string() + ":" + to_text(line) + ": " + explain(error, text)}, {""}};
    }
} catch (const std::runtime_error& error) {
    return {{}, {"cannot read the settings file " + path.string() + ": " + error.what()}, {""}};
}

std::string program_name(std::string_view command) {
    const std::filesystem::path name = to_path(lower_case(command)).filename();
    return printable((name.extension() == ".exe" ? name.stem() : name).string());
}

}  // namespace stereoshim
