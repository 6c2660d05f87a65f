#include <algorithm>
#include <iomanip>
#include <iostream>
#include <span>

#include "platform/cli/command_line.hpp"
#include "platform/cli/convert.hpp"
#include "platform/cli/ctl.hpp"
#include "platform/cli/desktop.hpp"
#include "platform/cli/doctor.hpp"
#include "platform/cli/launch.hpp"
#include "platform/cli/run.hpp"
#include "platform/cli/shortcut.hpp"
#include "shim/capture/movie_file.hpp"
#include "shim/capture/snapshot_file.hpp"
#include "shim/host/process.hpp"
#include "shim/host/tool.hpp"
#include "shim/settings/whole_desktop.hpp"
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

/// All that has been said on stderr.
std::string complaints;

void print_table(const ResolvedSettings& resolved) {
    for (const Setting& setting : setting_table()) {
        const auto origin = resolved.origins.find(&setting);
        std::cout << std::left << std::setw(16) << setting.name << ' ' << std::setw(14)
                  << printable(setting.syntax.print(resolved.values)) << ' '
                  << (origin == resolved.origins.end() ? "default" : printable(origin->second))
                  << '\n';
    }
}

void print_settings(CommandLine line, const Preparation& prepared) {
    print_table(prepared.settings);
    if (prepared.profile) {
        std::cout << describe(*prepared.profile);
    } else if (!line.program.empty()) {
        line.is_short_form = true;
        if (const std::optional<Profile> profile = prepare(line).profile)
            std::cout
                << "# Those are for `stereoshim run`. With no command, a profile applies too.\n"
                << describe(*profile);
    }
}

std::string shortcut_name(const CommandLine& line) {
    const std::filesystem::path file = to_path(line.program.front()).filename();
    return (lower_case(file.extension().string()) == ".exe" ? file.stem() : file).string() +
           " (stereo)";
}

/// The menu has another working folder and perhaps another PATH, so every path is absolute.
Shortcut shortcut_for(const CommandLine& line, const ResolvedSettings& resolved) {
    const std::filesystem::path program = find_program(line.program.front());
    if (program.empty())
        throw Failure(not_found, "there is no program " + in_quotes(line.program.front()));
    Shortcut shortcut{shortcut_name(line), absolute(program).lexically_normal(), {from_menu_flag}};
    for (const auto& [setting, text] : line.sources.flags)
        shortcut.arguments.push_back(setting->flag() + "=" +
                                     setting->syntax.print(resolved.values));
    if (const auto& file = line.sources.named_file; !file.empty())
        shortcut.arguments.push_back("--config=" + absolute(file).string());
    shortcut.arguments.insert(shortcut.arguments.end(), {"--", shortcut.program.string()});
    for (const std::string& word : std::span(line.program).subspan(1)) {
        std::error_code no_file;
        const bool names_file = std::filesystem::is_regular_file(to_path(word), no_file);
        shortcut.arguments.push_back(names_file ? absolute(to_path(word)).string() : word);
    }
    return shortcut;
}

/// The program has another working folder, so paths are made absolute here.
control::Words checked_request(control::Words request, std::optional<int> window) {
    if (request == control::Words{"record", "stop"}) return request;
    if (request.front() == "snapshot" || request.front() == "record") {
        Settings settings;
        control::assign(settings, {request.begin() + 2, request.end()});
        const std::filesystem::path file = absolute(with_home_folder(request[1]));
        request[1] = file.string();
        request.front() == "record" ? check_movie_path(file) : check_snapshot_path(file, settings);
    } else if (request.front() == "set") {
        Settings unused;
        std::ranges::copy(control::assign(unused, {request.begin() + 1, request.end()}),
                          request.begin() + 1);
    }
    if (window) request.insert(request.begin(), {"window", to_text(*window)});
    control::encode(request);
    return request;
}

Settings for_desktop(Settings settings) {
    settings.desktop = true;
    if (whole_desktop::is_asked_for(settings)) return settings;
    throw Failure(bad_usage,
                  with_value("output", settings) +
                      " leaves the desktop as it is. Choose --output above-below, top-bottom, "
                      "side-by-side, cross-eyed, frame-packing or cardboard");
}

int execute_with_settings(CommandLine line) {
    const Preparation prepared = prepare(line);
    for (const std::string& problem : prepared.settings.problems) complain(problem);
    const bool may_go_on = line.is_short_form && prepared.settings.problems_are_other_programs;
    if (!prepared.settings.problems.empty() && !may_go_on) throw Failure(bad_usage, "");
    if (line.verb == CommandLine::Verb::settings) {
        print_settings(line, prepared);
    } else if (line.verb == CommandLine::Verb::desktop) {
        return run_desktop(for_desktop(prepared.settings.values));
    } else if (line.verb == CommandLine::Verb::convert) {
        convert_picture(line, prepared.settings.values);
    } else if (line.verb == CommandLine::Verb::shortcut) {
        const auto entry = add_shortcut(shortcut_for(line, prepared.settings));
        std::cout << "added " << printable(entry.string()) << '\n';
    } else {
        return run(line, prepared);
    }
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
        case CommandLine::Verb::shortcut:
            if (!line.removes) return execute_with_settings(line);
            if (!remove_shortcut(shortcut_name(line)))
                throw Failure(failed, "the menu has no entry " + in_quotes(shortcut_name(line)));
            std::cout << "removed " << printable(shortcut_name(line)) << '\n';
            return 0;
        default: return execute_with_settings(line);
    }
}

}  // namespace

void complain(std::string_view problem) {
    if (problem.empty()) return;
    std::cerr << "stereoshim: " << printable(problem) << '\n';
    complaints += printable(problem) + '\n';
}

std::filesystem::path libraries_folder() {
    return (process::executable().parent_path() / STEREOSHIM_LIBRARIES_FROM_BIN).lexically_normal();
}

}  // namespace stereoshim::cli

int main(int argc, char** argv) {
    using namespace stereoshim::cli;
    bool is_from_menu = false;
    int status = broken_installation;
    try {
        std::vector<std::string> words = stereoshim::tool::arguments(argc, argv);
        is_from_menu = !words.empty() && words.front() == from_menu_flag;
        if (is_from_menu) {
            words.erase(words.begin());
            close_console();
        }
        const auto line = parse_command_line(std::move(words));
        return line ? execute(*line) : 0;
    } catch (const Failure& failure) {
        complain(failure.what());
        status = failure.status;
    } catch (const std::exception& error) {
        complain(error.what());
    }
    if (is_from_menu) show_dialog(complaints);
    return status;
}
