#include "platform/cli/command_line.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <sstream>

#include <CLI/CLI.hpp>

#include "platform/cli/launch.hpp"
#include "shim/host/process.hpp"
#include "shim/settings/syntax.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

struct Halves {
    std::vector<std::string> ours;
    std::vector<std::string> program;
};

/// The flags that are no settings.
constexpr std::array<std::string_view, 5> flags_with_values{"--config", "--frames", "--seconds",
                                                            "--snapshot", "--timeout"};
constexpr std::array<std::string_view, 6> plain_flags{"-h",          "--help",   "--offscreen",
                                                      "--reference", "--remove", "--report"};
constexpr std::array<std::string_view, 11> verbs{"desktop",  "run",     "setup",     "shortcut",
                                                 "settings", "doctor",  "calibrate", "check",
                                                 "view",     "convert", "ctl"};

bool is_short_form(const std::vector<std::string>& arguments) {
    if (arguments.empty()) return false;
    const std::string& first = arguments.front();
    return !std::ranges::count(verbs, first) && first != "-h" && first != "--help" &&
           first != "--version";
}

/// After a switch, a word such as `true` is its value, unless only that word can be the program.
bool takes_value(const std::string& flag, const std::string& next, bool next_is_last) {
    if (std::ranges::count(flags_with_values, flag)) return true;
    const Setting* setting = flag.starts_with("--") ? find_setting(flag.substr(2)) : nullptr;
    if (!setting) return false;
    if (!setting->is_switch() || lower_case(next) == "on" || lower_case(next) == "off") return true;
    Settings unused;
    return !next_is_last && setting->syntax.parse(unused, next);
}

void require_known(const std::string& flag) {
    const std::string name = flag.substr(0, flag.find('='));
    const bool is_ours =
        std::ranges::count(flags_with_values, name) || std::ranges::count(plain_flags, name);
    if (!is_ours && (!name.starts_with("--") || !find_setting(name.substr(2)))) {
        const auto distance = [&](const Setting& each) { return edit_distance(name, each.flag()); };
        const Setting& nearest = *std::ranges::min_element(setting_table(), {}, distance);
        throw Failure(bad_usage,
                      "unknown flag " + in_quotes(name) +
                          (distance(nearest) <= 2 ? ". Did you mean " + nearest.flag() + "?"
                                                  : "; the settings are: " + setting_names()));
    }
    if (flag == name + "=") throw Failure(bad_usage, name + " needs a value");
}

/// Cuts the arguments where PROGRAM starts, so that the parser never sees or rewrites the rest.
/// Files may come before flags too.
Halves split_at_program(const std::vector<std::string>& arguments) {
    if (arguments.empty() || arguments.front() == "ctl" || arguments.front() == "check")
        return {arguments, {}};
    Halves halves{{arguments.front()}, {}};
    const bool takes_files = arguments.front() == "view" || arguments.front() == "convert";
    auto next = arguments.begin() + 1;
    while (next != arguments.end() && (takes_files || next->starts_with('-'))) {
        std::string flag = *next++;
        if (flag == "--") break;
        if (!flag.starts_with('-')) {
            halves.program.push_back(flag);
            continue;
        }
        if (next != arguments.end() && takes_value(flag, *next, next + 1 == arguments.end())) {
            flag += "=" + *next++;
        }
        require_known(flag);
        halves.ours.push_back(flag);
    }
    halves.program.insert(halves.program.end(), next, arguments.end());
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
            "--config",
            [&sources](const std::string& file) { sources.named_file = with_home_folder(file); },
            "The settings file. Default: stereoshim/config.toml in the user's\n"
            "configuration folder.")
        ->type_name("FILE")
        ->take_last()
        ->group("Settings");
}

template <class Number>
void add_number(CLI::App& verb, const std::string& flag, Number least, Number most, auto& value,
                const std::string& help) {
    const auto store = [=, &value](const std::string& text) {
        const std::optional<Number> number = to_number(text, least, most);
        if (!number)
            throw Failure(bad_usage, flag + " takes " + syntax::range(least, most) + ", not " +
                                         in_quotes(text));
        value = *number;
    };
    verb.add_option_function<std::string>(flag, store, help)->type_name("N")->take_last();
}

void add_goal(CLI::App& verb, CommandLine& line) {
    constexpr double day = 86400;
    Goal& goal = line.goal;
    verb.add_flag("--offscreen", line.offscreen,
                  "Run on a private X server (Xvfb) that nobody sees.");
    add_number(verb, "--frames", 1, 1'000'000, goal.frames,
               "End the program after this many stereo frames.");
    add_number(verb, "--seconds", 0.01, day, goal.seconds,
               "End it after this time, if it draws only on events.");
    add_number(verb, "--timeout", 0.01, day, goal.timeout,
               "The seconds that --frames waits for each one. Default: 20.");
    verb.add_option_function<std::string>(
            "--snapshot",
            [&goal](const std::string& file) { goal.snapshot = with_home_folder(file); },
            "Save the last pair as .png, .jpg, .pns, .jps or .mpo.\nAlone, it means --frames 1.")
        ->type_name("FILE")
        ->take_last();
}

void add_requests(CLI::App& ctl, CommandLine& line) {
    ctl.require_subcommand(0, 1);
    add_number(ctl, "--pid", 1, INT_MAX, line.process, "Which program, if several are running.");
    add_number(ctl, "--window", 1, INT_MAX, line.window,
               "Which of its stereo windows, from 1. Default: the largest.");
    const auto request = [&](const char* name, const char* help) {
        return ctl.add_subcommand(name, help)
            ->fallthrough()
            ->preparse_callback([&line, name](std::size_t) { line.request = {name}; });
    };
    const auto add_word = [&line](const std::string& word) { line.request.push_back(word); };
    request("status", "Print its source, output, rates and parallax.")
        ->add_flag_callback(
            "--json", [=] { add_word("json"); }, "As JSON.");
    request("set", "Change settings at once.")
        ->add_option("assignments", "As in: output=rows shift=1.5")
        ->type_name("KEY=VALUE")
        ->expected(1, -1)
        ->take_all()
        ->allow_extra_args()
        ->each(add_word)
        ->required();
    const auto add_file = [&](CLI::App* saving, const char* help) {
        saving->add_option("file")
            ->description(help)
            ->type_name("FILE")
            ->each(add_word)
            ->required();
        const Setting& layout = *find_setting("save-as");
        saving->add_option(layout.flag())
            ->description(help_for(layout))
            ->type_name(layout.syntax.placeholder)
            ->each([=](const std::string& name) { add_word("save-as=" + name); });
    };
    add_file(request("snapshot", "Save the pair that it shows."),
             "A .png, .jpg, .pns, .jps or .mpo.");
    add_file(request("record", "Start a movie, or stop it."),
             "An .mp4, .mkv or .webm, or the word stop.");
    request("save", "Write its settings to its table in the settings file.");
}

verdict::ParallaxRange to_parallax_range(const std::string& text) {
    const std::vector<std::string> ends = split(text, ',');
    const auto nearest = to_number(ends.front(), -100.0, 100.0);
    const auto farthest = to_number(ends.back(), -100.0, 100.0);
    if (ends.size() == 2 && nearest && farthest && *nearest <= *farthest)
        return {*nearest / 100, *farthest / 100};
    throw Failure(bad_usage,
                  "--parallax takes two percentages with the lower first, as in -3,3, not " +
                      in_quotes(text));
}

void add_check(CLI::App& verb, CheckOrder& order) {
    verb.add_option_function<std::string>(
            "--parallax",
            [&order](const std::string& text) { order.range = to_parallax_range(text); },
            "The parallax that is allowed, in percent of the width. Negative is\nin front of the "
            "screen. Default: -3,3.")
        ->type_name("NEAREST,FARTHEST")
        ->take_last();
    verb.add_flag("--json", order.as_json, "Print the verdicts as JSON.");
    verb.add_option("files", "Snapshots: .png, .pns, .jps or .mpo.")
        ->type_name("FILE")
        ->expected(1, -1)
        ->take_all()
        ->allow_extra_args()
        ->each([&order](const std::string& file) { order.files.push_back(file); })
        ->required();
}

/// The parser does not see PROGRAM, so it cannot write these lines itself.
class Usage : public CLI::Formatter {
public:
    std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
        return "Usage: stereoshim [SETTINGS] [--] PROGRAM [ARGUMENTS...]\n"
               "       stereoshim setup\n"
               "       stereoshim shortcut [--remove] [SETTINGS] PROGRAM [ARGUMENTS...]\n"
               "       stereoshim run [OPTIONS] [SETTINGS] [--] PROGRAM [ARGUMENTS...]\n"
               "       stereoshim desktop [SETTINGS]\n"
               "       stereoshim settings [SETTINGS] [PROGRAM]\n"
               "       stereoshim doctor [--report]\n"
               "       stereoshim calibrate [OPTIONS] [SETTINGS]\n"
               "       stereoshim check [--parallax NEAREST,FARTHEST] [--json] FILE...\n"
               "       stereoshim view [OPTIONS] [SETTINGS] FILE...\n"
               "       stereoshim convert [SETTINGS] IN OUT\n"
               "       stereoshim ctl [--pid N] [--window N] status [--json] | set KEY=VALUE... | "
               "snapshot FILE | record FILE | record stop | save\n";
    }
};

std::string examples_and_keys() {
    std::string text =
        "Examples:\n"
        "  stereoshim pymol protein.pdb    Show a program in stereo, at first for red-cyan "
        "glasses.\n"
        "  stereoshim setup                Choose other equipment, once for all programs.\n"
        "  stereoshim shortcut freecad     Add \"freecad (stereo)\" to the desktop's menu.\n"
        "  stereoshim --output rows gmsh   Use a passive 3D monitor, just this time.\n"
        "  stereoshim --record a.mp4 vmd   Record a movie too.\n"
        "\nKeys:\n";
    for (const std::string& line : explain(default_hotkeys())) {
        std::vector<std::string> cells = split(line, '\t');
        cells.front().resize(32, ' ');
        text += "  " + joined(cells, "") + ".\n";
    }
    return text;
}

void require_no_mistyped_verb(const std::string& word) {
    const auto distance = [&](std::string_view verb) {
        return edit_distance(lower_case(word), verb);
    };
    const std::string verb(std::ranges::min(verbs, {}, distance));
    if (distance(verb) > (verb.size() < 5 ? 1 : 2) || !find_program(word).empty()) return;
    throw Failure(bad_usage,
                  word == verb ? "put the command before its settings: stereoshim " + verb + " ..."
                               : "there is no program or command " + in_quotes(word) +
                                     ". Did you mean: stereoshim " + verb);
}

void require_no_document(const std::string& word) {
    std::error_code no_file;
    if (!is_regular_file(to_path(word), no_file) || !find_program(word).empty()) return;
    throw Failure(cannot_execute,
                  in_quotes(word) +
                      " is a file, and cannot be started by that name. To open it, name its "
                      "program first, as in: stereoshim pymol protein.pdb");
}

void check_words(const CommandLine& line) {
    using Verb = CommandLine::Verb;
    if (line.verb == Verb::run && line.program.empty()) {
        throw Failure(bad_usage,
                      line.is_short_form
                          ? "name a program too, as in: stereoshim --output rows pymol"
                          : "run needs a program, as in: stereoshim run -- glxgears -stereo");
    }
    if (line.verb == Verb::shortcut && line.program.empty())
        throw Failure(bad_usage, "shortcut needs a program, as in: stereoshim shortcut pymol");
    if (line.verb == Verb::shortcut && line.program.back() == "--remove")
        throw Failure(bad_usage, "put --remove before the program's name");
    if (line.is_short_form) {
        require_no_document(line.program.front());
        require_no_mistyped_verb(line.program.front());
    }
    if (line.verb == Verb::settings && line.program.size() > 1) {
        throw Failure(bad_usage, "settings takes flags first, then just the program's name");
    }
    if ((line.verb == Verb::doctor || line.verb == Verb::desktop || line.shows_card()) &&
        !line.program.empty()) {
        throw Failure(bad_usage,
                      "this command takes no program, but got " + in_quotes(line.program.front()));
    }
    if (line.verb == Verb::view && line.program.empty())
        throw Failure(bad_usage, "view needs a picture, as in: stereoshim view photo.mpo");
    if (line.verb == Verb::convert && line.program.size() != 2)
        throw Failure(bad_usage,
                      "convert needs two files, as in: stereoshim convert photo.mpo pair.png");
    if (line.verb == Verb::ctl && line.request.empty())
        throw Failure(bad_usage, "ctl needs a request: status, set, snapshot, record or save");
}

void find_sources(CommandLine& line) {
    SettingSources& sources = line.sources;
    sources.variable = process::variable;
    sources.default_file = process::default_settings_file();
    sources.program = line.shows_card() ? "calibrate" : process::variable(program_variable);
    if (line.verb == CommandLine::Verb::view || line.verb == CommandLine::Verb::convert) {
        sources.program = line.verb == CommandLine::Verb::view ? "view" : "convert";
        return;
    }
    if (line.program.empty()) return;
    sources.program = line.program.front();
    sources.file_beside = process::settings_file_beside(find_program(sources.program));
}

}  // namespace

std::optional<CommandLine> parse_command_line(std::vector<std::string> arguments) {
    using Verb = CommandLine::Verb;
    CommandLine line;
    if (arguments == std::vector<std::string>{"help"}) arguments = {"--help"};
    line.is_short_form = is_short_form(arguments);
    if (line.is_short_form) arguments.insert(arguments.begin(), "run");
    CLI::App app("Shows OpenGL programs in stereo, on any driver and any equipment.", "stereoshim");
    app.formatter(std::make_shared<Usage>());
    app.footer(examples_and_keys());
    app.set_version_flag("--version", "stereoshim " STEREOSHIM_VERSION);
    app.require_subcommand(0, 1);
    const auto add_verb = [&](Verb verb, const char* name, const char* help) {
        return app.add_subcommand(name, help)->preparse_callback([&line, verb](std::size_t) {
            line.verb = verb;
        });
    };
    CLI::App* setup =
        add_verb(Verb::setup, "setup", "Choose your equipment, try it, and save the choice.");
    CLI::App* shortcut =
        add_verb(Verb::shortcut, "shortcut", "Add a program in stereo to the desktop's menu.");
    shortcut->add_flag("--remove", line.removes, "Take it out of the menu again.");
    CLI::App* run =
        add_verb(Verb::run, "run", "Run a program exactly as the settings say, and guess nothing.");
    CLI::App* desktop = add_verb(Verb::desktop, "desktop",
                                 "Show the whole desktop to both eyes, until it is ended.");
    CLI::App* settings = add_verb(Verb::settings, "settings",
                                  "Print the effective settings and where each came from.");
    add_verb(Verb::doctor, "doctor", "Say what this machine can do, and what to try.")
        ->add_flag("--report", line.report,
                   "Add what a bug report needs, without your name or home folder.");
    CLI::App* calibrate =
        add_verb(Verb::calibrate, "calibrate", "Test and adjust the equipment that is chosen.");
    add_check(*add_verb(Verb::check, "check",
                        "Say whether snapshots are good stereo. Exits with 1 if not."),
              line.check);
    CLI::App* view = add_verb(Verb::view, "view", "Show stereo pictures and panoramas.");
    CLI::App* convert =
        add_verb(Verb::convert, "convert", "Write a stereo picture in another format or layout.");
    add_requests(*add_verb(Verb::ctl, "ctl", "Talk to a running program."), line);
    settings->add_flag_callback(
        "--reference", [&] { line.verb = Verb::reference; },
        "Print the table of all settings instead, in Markdown.");
    for (CLI::App* verb : {run, calibrate, view}) add_goal(*verb, line);
    for (CLI::App* verb : {&app, run, settings, calibrate, setup, shortcut, desktop, view, convert})
        add_settings(*verb, line.sources);

    Halves halves = split_at_program(arguments);
    std::reverse(halves.ours.begin(), halves.ours.end());  // As the parser wants them.
    try {
        app.parse(halves.ours);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        if (!app.get_subcommands().empty())
            throw Failure(bad_usage, error.what() + std::string("; see stereoshim --help"));
    }
    if (app.get_subcommands().empty())
        throw Failure(bad_usage,
                      "name a program, as in: stereoshim pymol. For more, see stereoshim --help");
    line.program = std::move(halves.program);
    check_words(line);
    if (!line.goal.snapshot.empty() && !line.goal.is_set()) line.goal.frames = 1;
    find_sources(line);
    return line;
}

}  // namespace stereoshim::cli
