#include "platform/cli/ctl.hpp"

#include "platform/cli/launch.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

std::string name_of(int process) try {
    const auto connection = channel::connect(process);
    return connection ? control::ask(*connection, {"name"}) : "ended";
} catch (const std::runtime_error&) {
    return "stopped";
}

std::string list_programs(const std::vector<int>& processes) {
    std::vector<std::string> programs;
    programs.reserve(processes.size());
    for (const int process : processes)
        programs.push_back(to_text(process) + " (" + name_of(process) + ")");
    return joined(programs, ", ");
}

int only_program() {
    const std::vector<int> processes = channel::list();
    if (processes.empty())
        throw Failure(failed, "no program is running with a stereo window of stereoshim's");
    if (processes.size() > 1)
        throw Failure(bad_usage, "several programs are running; choose one with --pid: " +
                                     list_programs(processes));
    return processes.front();
}

}  // namespace

std::string ask_program(std::optional<int> process, const control::Words& request) {
    const auto connection = channel::connect(process ? *process : only_program());
    if (!connection) {
        const std::vector<int> others = channel::list();
        throw Failure(failed, (process ? "process " + to_text(*process) : "the program") +
                                  " has no stereo window of stereoshim's" +
                                  (others.empty() ? "" : "; these have: " + list_programs(others)));
    }
    try {
        return control::ask(*connection, request);
    } catch (const std::runtime_error& error) {
        throw Failure(failed, error.what());
    }
}

}  // namespace stereoshim::cli
