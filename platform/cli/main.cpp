#include <algorithm>
#include <cerrno>
#include <climits>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "platform/cli/command_line.hpp"
#include "platform/cli/ctl.hpp"
#include "platform/cli/doctor.hpp"
#include "platform/cli/launch.hpp"
#include "platform/cli/watch.hpp"
#include "shim/capture/stereo_file.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"
#include "shim/settings/file.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

void print_reference() {
    std::cout << "| Setting | Values | Default | Meaning |\n|---|---|---|---|\n";
    for (const Setting& setting : setting_table()) {
        std::cout << "| `" << setting.name << "` | " << setting.syntax.values << " | "
                  << setting.syntax.print({}) << " | " << setting.meaning << " |\n";
    }
}

void print_settings(const ResolvedSettings& resolved) {
    for (const Setting& setting : setting_table()) {
        const auto origin = resolved.origins.find(&setting);
        std::cout << std::left << std::setw(16) << setting.name << ' ' << std::setw(14)
                  << printable(setting.syntax.print(resolved.values)) << ' '
                  << (origin == resolved.origins.end() ? "default" : printable(origin->second))
                  << '\n';
    }
}

/// Flags travel as variables, so that they reach the program's children too.
std::map<std::string, std::string> variables_for(const SettingSources& sources,
                                                 const ResolvedSettings& resolved) {
    std::map<std::string, std::string> variables{{program_variable, program_name(sources.program)}};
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

/// Turns what `check` finds wrong with the arguments into bad usage.
template <class Check>
auto as_usage(Check check) try {
    return check();
} catch (const std::runtime_error& error) {
    throw Failure(bad_usage, error.what());
}

/// The program has another working folder, so paths are made absolute here.
control::Words checked_request(control::Words request, std::optional<int> window) {
    if (request.front() == "snapshot") {
        request.back() = absolute(with_home_folder(request.back())).string();
        check_snapshot_path(request.back());
    } else if (request.front() == "set") {
        Settings unused;
        std::ranges::copy(control::assign(unused, {request.begin() + 1, request.end()}),
                          request.begin() + 1);
    }
    if (window) request.insert(request.begin(), {"window", to_text(*window)});
    control::encode(request);
    return request;
}

Command card_command() { return {{(libraries_folder() / "stereoshim-card").string()}, {}, false}; }

int run(CommandLine line, const ResolvedSettings& resolved) {
    require_writable(resolved.values.log);
    Command command =
        line.verb == CommandLine::Verb::calibrate ? card_command() : Command{line.program, {}};
    command.variables = variables_for(line.sources, resolved);
    command.offscreen = line.offscreen;
    if (line.verb == CommandLine::Verb::calibrate) {
        command.variables["STEREOSHIM_SOURCE"] = "quad";
        command.variables[progress::card_variable] = "1";
    }
    if (!line.goal.is_set()) return launch(command);

    if (std::filesystem::path& snapshot = line.goal.snapshot; !snapshot.empty()) {
        as_usage([&] { check_snapshot_path(snapshot); });
        snapshot = absolute(snapshot);
    }
    run_until(line.goal, command);
    return 0;
}

int execute_with_settings(const CommandLine& line) {
    const ResolvedSettings resolved = resolve_settings(line.sources);
    for (const std::string& problem : resolved.problems) complain(problem);
    if (!resolved.problems.empty()) return bad_usage;
    if (line.verb != CommandLine::Verb::settings) return run(line, resolved);
    print_settings(resolved);
    return 0;
}

int execute(const CommandLine& line) {
    switch (line.verb) {
        case CommandLine::Verb::reference: print_reference(); return 0;
        case CommandLine::Verb::doctor: return run_doctor(card_command(), line);
        case CommandLine::Verb::check: return check_files(line.check);
        case CommandLine::Verb::ctl:
            std::cout << ask_program(
                line.process, as_usage([&] { return checked_request(line.request, line.window); }));
            return 0;
        default: return execute_with_settings(line);
    }
}

}  // namespace

void complain(std::string_view problem) {
    std::cerr << "stereoshim: " << printable(problem) << '\n';
}

std::filesystem::path libraries_folder() {
    return (process::executable().parent_path() / STEREOSHIM_LIBRARIES_FROM_BIN).lexically_normal();
}

}  // namespace stereoshim::cli

int main(int argc, char** argv) {
    using namespace stereoshim::cli;
    try {
        const auto line = parse_command_line(arguments(argc, argv));
        return line ? execute(*line) : 0;
    } catch (const Failure& failure) {
        complain(failure.what());
        return failure.status;
    } catch (const std::exception& error) {
        complain(error.what());
        return broken_installation;
    }
}
