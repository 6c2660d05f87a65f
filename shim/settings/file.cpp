#include "shim/settings/file.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>

#include "shim/settings/toml.hpp"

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

class Reader {
public:
    explicit Reader(std::string path) : path_(std::move(path)) {}

    SettingsFile read(const toml::table& top) && {
        for (const auto& [key, value] : top) {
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
        if (!programs.is_table()) return complain(heading, advice);
        for (const auto& [name, table] : *programs.as_table()) {
            const std::string program = program_name(name.str());
            if (!table.is_table() || program.empty()) {
                complain(name, advice);
                continue;
            }
            for (const auto& [key, value] : *table.as_table()) read_entry(key, value, program);
        }
    }

    void read_entry(const toml::key& key, const toml::node& value, const std::string& program) {
        const Setting* setting = find_setting(key.str());
        if (!setting && value.is_table()) {
            return complain(key, "unknown table " + in_quotes(key.str()) +
                                     "; tables are [program.NAME], or [program.\"NAME\"] if the "
                                     "name has a dot");
        }
        if (!setting) {
            return complain(key, "unknown setting " + in_quotes(key.str()) +
                                     "; the settings are: " + setting_names());
        }
        if (!value.is_value()) {
            return complain(key, setting->name + " takes one value: " + setting->syntax.values);
        }
        // TOML lets this through when the two differ in letter case.
        if (!seen_.emplace(program, setting).second) {
            return complain(key, setting->name + " is set twice");
        }
        file_.entries.push_back({setting, text_of(value), program, place(key)});
    }

    void complain(const toml::key& key, const std::string& problem) {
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

SettingsFile read_settings_file(const std::filesystem::path& path) {
    try {
        return Reader(path.string()).read(parse_toml(read_small_file(path)));
    } catch (const toml::parse_error& error) {
        return {{},
                {path.string() + ":" + std::to_string(error.source().begin.line) + ": " +
                 std::string(error.description()) +
                 " (the file is TOML in UTF-8, with lines such as: output = \"rows\")"}};
    } catch (const std::runtime_error& error) {
        return {{}, {"cannot read the settings file " + path.string() + ": " + error.what()}};
    }
}

std::string program_name(std::string_view command) {
    const std::filesystem::path name = std::filesystem::path(lower_case(command)).filename();
    return (name.extension() == ".exe" ? name.stem() : name).string();
}

}  // namespace stereoshim
