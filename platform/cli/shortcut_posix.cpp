// A desktop entry, as freedesktop.org specifies it.

#include <cctype>
#include <fstream>
#include <iomanip>
#include <map>
#include <sstream>

#include "platform/cli/launch.hpp"
#include "platform/cli/orphan_posix.hpp"
#include "platform/cli/shortcut.hpp"
#include "shim/host/process.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

namespace fs = std::filesystem;

/// The keys of its main group, with their values still escaped.
using Entry = std::map<std::string, std::string>;

fs::path users_menu() {
    const fs::path data = process::variable("XDG_DATA_HOME");
    if (data.is_absolute()) return data / "applications";
    if (process::home_folder().empty())
        throw Failure(failed, "there is no menu, because HOME is not set");
    return process::home_folder() / ".local/share/applications";
}

/// An entry's file may have only letters, digits, dashes and underscores in its name.
fs::path file_for(const std::string& name) {
    std::ostringstream plain;
    for (const unsigned char letter : name.substr(0, name.rfind(' '))) {
        if (letter < 128 && (std::isalnum(letter) || letter == '-')) {
            plain << letter;
        } else {
            plain << '_' << std::hex << std::setfill('0') << std::setw(2) << int{letter};
        }
    }
    return users_menu() / ("stereoshim-run-" + plain.str() + ".desktop");
}

Entry read_entry(const fs::path& file) {
    Entry entry;
    std::ifstream lines(file);
    std::string group;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t equals = line.find('=');
        if (line.starts_with('[') || equals == std::string::npos) {
            if (line.find('[') != std::string::npos && !line.starts_with('#')) group = line;
        } else if (group.find("[Desktop Entry]") != std::string::npos) {
            entry.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
        }
    }
    return entry;
}

/// The name of the program that a command starts, past `env` and its variables.
fs::path program_in(const std::string& command) {
    std::istringstream words(command);
    for (std::string word; words >> std::quoted(word);) {
        if (fs::path(word).filename() != "env" && word.find('=') == std::string::npos)
            return fs::path(word).filename();
    }
    return {};
}

/// Empty if the program has none.
Entry entry_of(const fs::path& program) {
    const std::string named = process::variable("XDG_DATA_DIRS");
    std::vector<fs::path> menus{users_menu()};
    for (const std::string& folder :
         split(named.empty() ? "/usr/local/share:/usr/share" : named, ':'))
        menus.push_back(fs::path(folder) / "applications");
    for (const fs::path& menu : menus) {
        std::error_code no_menu;
        for (const fs::directory_entry& file : fs::directory_iterator(menu, no_menu)) {
            if (file.path().extension() != ".desktop" || !file.is_regular_file(no_menu)) continue;
            if (Entry entry = read_entry(file); program_in(entry["Exec"]) == program.filename())
                return entry;
        }
    }
    return {};
}

/// As any value of an entry must be.
std::string escaped(const std::string& text) {
    const std::map<char, const char*> escapes{
        {'\\', "\\\\"}, {'\n', "\\n"}, {'\r', "\\r"}, {'\t', "\\t"}};
    std::string value;
    for (const char letter : text) {
        escapes.contains(letter) ? value += escapes.at(letter) : value += letter;
    }
    if (value.starts_with(' ')) value.replace(0, 1, "\\s");
    if (valid_utf8_length(value) < value.size() ||
        std::ranges::any_of(value,
                            [](unsigned char letter) { return letter < ' ' || letter == 127; }))
        throw Failure(bad_usage,
                      "a menu entry can hold only text in UTF-8, and not " + in_quotes(text));
    return value;
}

std::string quoted_word(const std::string& word) {
    std::string quoted = "\"";
    for (const char letter : word) {
        if (std::string_view("\"`$\\").find(letter) != std::string_view::npos) quoted += '\\';
        quoted.append(letter == '%' ? 2 : 1, letter);
    }
    return quoted + '"';
}

/// File managers find an entry's file types through a cache, where this tool is installed.
void update_file_types() {
    posix::start_orphan([] {
        posix::execute({"update-desktop-database", "--quiet", users_menu()});
    });
}

}  // namespace

fs::path add_shortcut(const Shortcut& shortcut) try {
    std::string command = quoted_word(process::executable());
    for (const std::string& argument : shortcut.arguments) command += " " + quoted_word(argument);
    std::string text = "[Desktop Entry]\nType=Application\nName=" + escaped(shortcut.name) +
                       "\nExec=" + escaped(command) + " %F\n";
    Entry own = entry_of(shortcut.program);
    own.try_emplace("Icon", "stereoshim");
    for (const char* key : {"Icon", "MimeType", "Categories", "Comment", "Terminal"}) {
        if (own.contains(key)) text.append(key).append("=").append(own[key]).append("\n");
    }
    fs::path file = file_for(shortcut.name);
    create_directories(file.parent_path());
    write_atomically(file, text);
    update_file_types();
    return file;
} catch (const Failure&) {
    throw;
} catch (const std::runtime_error& error) {
    throw Failure(failed, error.what());
}

bool remove_shortcut(const std::string& name) {
    if (!remove(file_for(name))) return false;
    update_file_types();
    return true;
}

}  // namespace stereoshim::cli
