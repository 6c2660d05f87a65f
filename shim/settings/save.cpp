#include "shim/settings/save.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "shim/settings/file.hpp"
#include "shim/settings/toml.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

/// A log or a movie is named for one run, and is not to be kept.
bool is_to_keep(const Setting& setting, const Settings& values, const Settings& stored) {
    return setting.name != "log" && setting.name != "record" &&
           setting.syntax.print(values) != setting.syntax.print(stored);
}

std::string toml_heading(const std::string& program) {
    const bool is_bare =
        program.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
    return "[program." + (is_bare ? program : toml_string(program)) + "]";
}

/// The parser counts from 1, in characters, and after any byte order mark.
std::size_t offset_of(const std::string& file, const toml::source_position& place) {
    std::size_t offset = file.starts_with("\xef\xbb\xbf") ? 3 : 0;
    for (unsigned line = 1; line < place.line; ++line) offset = file.find('\n', offset) + 1;
    for (unsigned column = 1; column < place.column && offset < file.size(); ++column) {
        do {
            ++offset;
        } while ((file[offset] & 0xc0) == 0x80);
    }
    return offset;
}

const toml::table* table_of(const toml::table& top, const std::string& program) {
    for (const auto& [heading, programs] : top) {
        if (lower_case(heading.str()) != "program" || !programs.is_table()) continue;
        for (const auto& [name, table] : *programs.as_table()) {
            if (program_name(name.str()) == program) return table.as_table();
        }
    }
    return nullptr;
}

}  // namespace

std::string with_setting(std::string file, const std::string& program, const Setting& setting,
                         const Settings& values) {
    const std::string newline = file.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    const std::string value = toml_value(setting, values);
    const std::string entry = setting.name + " = " + value;
    const toml::table top = parse_toml(file);
    const toml::table* table = program.empty() ? &top : table_of(top, program);
    if (!table) {
        if (!file.empty()) file += file.ends_with('\n') ? newline : newline + newline;
        return file + toml_heading(program) + newline + entry + newline;
    }

    toml::source_position last_key{table->source().begin.line, 1};
    toml::source_position end = last_key;
    for (const auto& [key, old] : *table) {
        if (lower_case(key.str()) == setting.name) {
            const std::size_t start = offset_of(file, old.source().begin);
            return file.replace(start, offset_of(file, old.source().end) - start, value);
        }
        if (!old.is_table() && end < old.source().end)
            std::tie(last_key, end) = std::pair(key.source().begin, old.source().end);
    }
    if (table == &top && end == last_key) {
        return file.insert(offset_of(file, {1, 1}),
                           entry + newline + (file.empty() ? "" : newline));
    }
    if (table->is_inline()) {
        return file.insert(offset_of(file, table->source().begin) + 1,
                           " " + entry + (table->empty() ? " " : ","));
    }
    // The new line starts as the last one does: with its indentation, or its dotted keys.
    const std::size_t line = offset_of(file, {last_key.line, 1});
    const std::string start = file.substr(line, offset_of(file, last_key) - line);
    return file.insert(std::min(file.find_first_of("\r\n", offset_of(file, end)), file.size()),
                       newline + start + entry);
}

ResolvedSettings stored_settings(SettingSources sources) {
    if (sources.named_file.empty()) sources.named_file = sources.variable(config_variable);
    sources.variable = [](const std::string&) { return std::string(); };
    sources.flags.clear();
    ResolvedSettings stored = resolve_settings(sources);
    if (stored.main_file.empty()) stored.main_file = sources.default_file;
    return stored;
}

std::string differences_as_toml(const Settings& values, const Settings& stored) {
    std::string lines;
    for (const Setting& setting : setting_table()) {
        if (is_to_keep(setting, values, stored))
            lines += setting.name + " = " + toml_value(setting, values) + "\n";
    }
    return lines;
}

std::filesystem::path save_settings(const Settings& values, const SettingSources& sources) {
    const ResolvedSettings stored = stored_settings(sources);
    std::filesystem::path path = stored.main_file;
    if (path.empty())
        throw std::runtime_error(
            "cannot save: there is no configuration folder; name a file with --config");
    if (!stored.problems.empty())
        throw std::runtime_error("not saved, because of " + stored.problems.front());

    try {
        create_directories(absolute(path).parent_path());
        const FileLock lock(path);
        std::string file = exists(path) ? read_small_file(path) : "";
        for (const Setting& setting : setting_table()) {
            if (!is_to_keep(setting, values, stored.values)) continue;
            file = with_setting(std::move(file), program_name(sources.program), setting, values);
        }
        parse_toml(file);
        write_atomically(path, file);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot save to " + path.string() + ": " + error.what());
    }
    return path;
}

}  // namespace stereoshim
