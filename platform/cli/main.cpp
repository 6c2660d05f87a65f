#include <cerrno>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "platform/cli/command_line.hpp"
#include "platform/cli/launch.hpp"
#include "shim/settings/file.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

void complain(std::string_view problem) {
    std::cerr << "stereoshim: " << printable(problem) << '\n';
}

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
        std::cout << std::left << std::setw(13) << setting.name << ' ' << std::setw(14)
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

int execute(const CommandLine& line) {
    if (line.verb == CommandLine::Verb::reference) {
        print_reference();
        return 0;
    }
    const ResolvedSettings resolved = resolve_settings(line.sources);
    if (!resolved.problems.empty()) {
        for (const std::string& problem : resolved.problems) complain(problem);
        return bad_usage;
    }
    if (line.verb == CommandLine::Verb::run) {
        require_writable(resolved.values.log);
        return launch(line.program, variables_for(line.sources, resolved));
    }
    print_settings(resolved);
    return 0;
}

}  // namespace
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
