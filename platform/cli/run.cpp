#include "platform/cli/run.hpp"

#include <cerrno>
#include <climits>
#include <fstream>

#include "platform/cli/desktop.hpp"
#include "platform/cli/watch.hpp"
#include "platform/cli/wayland.hpp"
#include "shim/capture/movie_file.hpp"
#include "shim/capture/snapshot_file.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"
#include "shim/settings/file.hpp"
#include "shim/settings/whole_desktop.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

void add_default(SettingSources& sources, const char* name, const char* value) {
    sources.defaults.push_back({find_setting(name), value, "default of the short form"});
}

/// Flags travel as variables, so that they reach the program's children too.
std::map<std::string, std::string> variables_for(const SettingSources& sources,
                                                 const ResolvedSettings& resolved) {
    std::map<std::string, std::string> variables{{program_variable, program_name(sources.program)}};
    variables[defaults_variable] = print_defaults(sources.defaults);
    for (const auto& [setting, text] : sources.flags) {
        variables[setting->variable()] = setting->syntax.print(resolved.values);
    }
    // NVIDIA's driver times all swaps by one monitor, which it chooses as it starts.
    constexpr const char* sync_monitor = "__GL_SYNC_DISPLAY_DEVICE";
    const std::vector<std::string>& screens = resolved.values.screens;
    if (!screens.empty() && !to_number(screens.front(), 0, INT_MAX) &&
        process::variable(sync_monitor).empty())
        variables[sync_monitor] = screens.front();
    // So that a wrapper script which changes HOME does not lose the file.
    if (!resolved.main_file.empty() && resolved.main_file != sources.file_beside) {
        variables[config_variable] = absolute(resolved.main_file).string();
    }
    return variables;
}

void require_writable(const std::filesystem::path& log) {
    if (log.empty() || log == log_to_stderr || std::ofstream(log, std::ios::app)) return;
    throw Failure(bad_usage, "cannot write to the log " + log.string() + ": " +
                                 std::generic_category().message(errno));
}

/// Only the launcher can tell that the library has nothing to speak of.
void hint_if_no_frame_comes(Command& command) try {
    const auto folder = std::make_shared<ScratchFolder>();
    command.variables[progress::first_frame_variable] = (*folder / "frame").string();
    command.if_still_running = [folder] {
        if (exists(*folder / "frame")) return;
        complain(
            "no stereo so far: the program has not shown a picture with OpenGL. That is normal "
            "while it starts, or has no model open. Otherwise, look in its preferences for OpenGL "
            "or "
            "hardware drawing");
    };
} catch (const std::runtime_error&) {
    return;  // A hint is no reason to keep the program from starting.
}

std::string layout_of_plain_pictures(const Settings& settings) {
    std::vector<OtherDefault> values;
    for (const char* name : {"source", "source-aspect", "gap"})
        values.push_back({find_setting(name), find_setting(name)->syntax.print(settings), ""});
    return print_defaults(values);
}

/// Only the flag may replace a movie, and only the first process that shows stereo records.
void settle_movie(const CommandLine& line, Settings settings, Command& command) {
    const Setting* record = find_setting("record");
    if (!line.sources.flags.contains(record)) {
        const std::optional<std::filesystem::path> free = free_movie_name(settings.record);
        if (!free) {
            command.variables[record->variable()] = "none";
            return complain("not recording, because another program records " +
                            settings.record.string());
        }
        if (*free != settings.record)
            complain("recording " + free->string() + ", because " + settings.record.string() +
                     " exists");
        settings.record = *free;
    }
    check_movie_path(settings.record);
    // The program's start script may change the PATH.
    command.variables[defaults_variable] += print_defaults(
        {{find_setting("ffmpeg"), find_ffmpeg(settings, process::variable("PATH")).string(), ""}});
    command.variables[record->variable()] = settings.record.string();
    command.variables[progress::movie_stamp_variable] = ":" + stamp_of(settings.record);
}

Command command_for(const CommandLine& line, const Preparation& prepared) {
    const Settings& settings = prepared.settings.values;
    Command command = line.is_ours() ? card_command() : Command{line.program, {}};
    command.variables = variables_for(line.sources, prepared.settings);
    command.variables[progress::greeting_variable] =
        line.is_short_form || line.verb == CommandLine::Verb::view ? "1" : "";
    command.variables[progress::every_frame_variable] =
        line.offscreen || line.goal.frames ? "1" : "";
    command.offscreen = line.offscreen;
    if (!settings.record.empty()) as_usage([&] { settle_movie(line, settings, command); });
    if (line.shows_card()) {
        if (line.verb == CommandLine::Verb::setup) command.words.emplace_back("--setup");
        command.variables["STEREOSHIM_SOURCE"] = "quad";
        command.variables[progress::card_variable] = "1";
        return command;
    }
    if (line.verb == CommandLine::Verb::view) {
        command.words.insert(command.words.end(), {"--view", layout_of_plain_pictures(settings)});
        command.words.insert(command.words.end(), line.program.begin(), line.program.end());
        command.variables["STEREOSHIM_SOURCE"] = "quad";
    }
    if (whole_desktop::is_asked_for(settings))
        command.before_start = [settings] { hold_desktop(settings); };
    steer_to_x11(command);
    if (prepared.profile) prepared.profile->add_to(command);
    return command;
}

}  // namespace

Preparation prepare(CommandLine& line) {
    SettingSources& sources = line.sources;
    sources.defaults.clear();
    if (line.is_short_form) {
        add_default(sources, "source", "auto");
        add_default(sources, "profile", automatic_profile);
    }
    if (line.is_short_form || line.shows_card()) add_default(sources, "smoothing", "on");

    Preparation prepared{resolve_settings(sources), std::nullopt};
    if (line.is_ours()) return prepared;
    prepared.profile = find_profile(prepared.settings.values.profile, sources.program);
    if (!prepared.profile) return prepared;
    const std::vector<OtherDefault>& of_profile = prepared.profile->settings;
    sources.defaults.insert(sources.defaults.end(), of_profile.begin(), of_profile.end());
    prepared.settings = resolve_settings(sources);
    return prepared;
}

Command card_command() { return {{(libraries_folder() / "stereoshim-card").string()}, {}, false}; }

int run(const CommandLine& line, const Preparation& prepared) {
    require_writable(prepared.settings.values.log);
    Command command = command_for(line, prepared);
    Goal goal = line.goal;
    // The end of a private X server takes all processes with it, so a movie is waited for first.
    const bool awaits_movie = line.offscreen && !prepared.settings.values.record.empty();
    if (!goal.is_set() && !awaits_movie) {
        if (line.is_short_form) hint_if_no_frame_comes(command);
        return launch(std::move(command));
    }
    if (!goal.snapshot.empty()) {
        as_usage([&] { check_snapshot_path(goal.snapshot, prepared.settings.values); });
        goal.snapshot = absolute(goal.snapshot);
    }
    return run_until(goal, command);
}

}  // namespace stereoshim::cli
