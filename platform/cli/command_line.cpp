#include "platform/cli/command_line.hpp"

#include <algorithm>
#include <sstream>

#include <CLI/CLI.hpp>

#include "platform/cli/launch.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

struct Halves {
    std::vector<std::string> ours;
    std::vector<std::string> program;
};

/// After a switch, a word such as `true` is its value, unless only that word can be the program.
bool takes_value(const std::string& flag, const std::string& next, bool next_is_last) {
    if (flag == "--config") return true;
    const Setting* setting = flag.starts_with("--") ? find_setting(flag.substr(2)) : nullptr;
    if (!setting) return false;
    if (!setting->is_switch() || lower_case(next) == "on" || lower_case(next) == "off") return true;
    Settings unused;
    return !next_is_last && setting->syntax.parse(unused, next);
}

void require_known(const std::string& flag) {
    const std::string name = flag.substr(0, flag.find('='));
    if (name == "-h" || name == "--help" || name == "--config" || name == "--reference") return;
    if (!name.starts_with("--") || !find_setting(name.substr(2))) {
        throw Failure(bad_usage,
                      "unknown flag " + in_quotes(name) + "; the settings are: " + setting_names());
    }
    if (flag == name + "=") throw Failure(bad_usage, name + " needs a value");
}

/// Cuts the arguments where PROGRAM starts, so that the parser never sees or rewrites the rest.
Halves split_at_program(const std::vector<std::string>& arguments) {
    if (arguments.empty()) return {};
    Halves halves{{arguments.front()}, {}};
    auto next = arguments.begin() + 1;
    while (next != arguments.end() && next->starts_with('-')) {
        std::string flag = *next++;
        if (flag == "--") break;
        if (next != arguments.end() && takes_value(flag, *next, next + 1 == arguments.end())) {
            flag += "=" + *next++;
        }
        require_known(flag);
        halves.ours.push_back(flag);
    }
    halves.program.assign(next, arguments.end());
    return halves;
}

std::string help_for(const Setting& setting) {
    constexpr std::size_t columns = 68;
    std::istringstream words(setting.meaning + " Values: " + setting.syntax.values +
                             ". Default: " + setting.syntax.print({}) + ".");
    std::vector<std::string> lines;
    for (std::string word; words >> word;) {
        if (lines.empty() || lines.back().size() + word.size() >= columns) {
            lines.push_back(word);
        } else {
            lines.back() += " " + word;
        }
    }
    return joined(lines, "\n");
}

void add_settings(CLI::App& verb, SettingSources& sources) {
    for (const Setting& setting : setting_table()) {
        const auto store = [&sources, &setting](const std::string& value) {
            sources.flags[&setting] = value;
        };
        CLI::Option* option =
            setting.is_switch()
                ? verb.add_flag(setting.flag())
                : verb.add_option(setting.flag())->type_name(setting.syntax.placeholder);
        option->description(help_for(setting))
            ->each(store)
            ->take_last()
            ->ignore_case()
            ->group("Settings");
    }
    verb.add_option_function<std::string>(
            "--config", [&sources](const std::string& file) { sources.named_file = file; },
            "The settings file. Default: stereoshim/config.toml in the user's\n"
            "configuration folder.")
        ->type_name("FILE")
        ->take_last()
        ->group("Settings");
}

/// The parser does not see PROGRAM, so it cannot write these lines itself.
class Usage : public CLI::Formatter {
public:
    std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
        return "Usage: stereoshim run [SETTINGS] [--] PROGRAM [ARGUMENTS...]\n"
               "       stereoshim settings [SETTINGS] [PROGRAM]\n";
    }
};

}  // namespace

std::optional<CommandLine> parse_command_line(const std::vector<std::string>& arguments) {
    CommandLine line;
    CLI::App app("Quad-buffered stereo for OpenGL programs, on any driver.", "stereoshim");
    app.formatter(std::make_shared<Usage>());
    app.set_version_flag("--version", "stereoshim " STEREOSHIM_VERSION);
    CLI::App& run =
        *app.add_subcommand("run", "Run a program in stereo. Exits as the program does.");
    CLI::App& settings =
        *app.add_subcommand("settings", "Print the effective settings and where each came from.");
    const CLI::Option& reference =
        *settings.add_flag("--reference")
             ->description("Print the table of all settings instead, in Markdown.");
    for (CLI::App* verb : {&app, &run, &settings}) add_settings(*verb, line.sources);

    Halves halves = split_at_program(arguments);
    std::reverse(halves.ours.begin(), halves.ours.end());  // As the parser wants them.
    try {
        app.parse(halves.ours);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        if (run || settings) throw Failure(bad_usage, error.what());
    }
    if (!run && !settings) {
        throw Failure(bad_usage, "start with a command, run or settings; see stereoshim --help");
    }
    if (settings && halves.program.size() > 1) {
        throw Failure(bad_usage, "settings takes flags first, then just the program's name");
    }
    if (run && halves.program.empty()) {
        throw Failure(bad_usage, "run needs a program, as in: stereoshim run -- glxgears -stereo");
    }

    if (settings) {
        line.verb = reference ? CommandLine::Verb::reference : CommandLine::Verb::settings;
    }
    line.program = std::move(halves.program);
    line.sources.variable = process::variable;
    if (!line.program.empty()) {
        line.sources.file_beside =
            process::settings_file_beside(find_program(line.program.front()));
    }
    line.sources.default_file = process::default_settings_file();
    line.sources.program =
        line.program.empty() ? process::variable(program_variable) : line.program.front();
    return line;
}

}  // namespace stereoshim::cli
