#include "platform/cli/watch.hpp"

#include <climits>
#include <random>

#include "platform/cli/ctl.hpp"
#include "shim/host/progress.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

[[noreturn]] void give_up(const Watch& watch, const Goal& goal, const std::string& event) {
    watch.require_room();
    const int status = watch.status.value_or(failed);
    const bool never_started = status >= broken_installation && status <= not_found;
    if (watch.frames == 0) {
        throw Failure(never_started ? status : failed,
                      "no stereo frame came: " + event +
                          (never_started ? ""
                                         : ". Turn on the program's quad-buffered stereo, or try "
                                           "--source rerender if it has none"));
    }
    throw Failure(
        failed,
        event + ", after " + to_text(watch.frames) +
            (goal.frames ? " of " + to_text(*goal.frames) : "") + " stereo frames" +
            (watch.status ? "" : "; for a program that draws only on events, use --seconds"));
}

}  // namespace

ScratchFolder::ScratchFolder()
    : path_(absolute(std::filesystem::temp_directory_path()) /
            ("stereoshim-run-" + to_text(std::random_device()()))) {
    if (std::error_code error; !create_directory(path_, error))
        throw Failure(
            failed, "cannot make the temporary folder " + path_.string() + ": " + error.message());
    permissions(path_, std::filesystem::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
    std::error_code still_open;
    remove_all(path_, still_open);
}

Watch::Watch(Command command) {
    command.variables[progress::file_variable] = (folder_ / "progress").string();
    require_room();
    std::ofstream(folder_ / "progress").close();
    events_.open(folder_ / "progress");
    child_ = start_child(command);
}

void Watch::step() {
    status = child_->wait(Seconds(0.01));
    events_.clear();
    for (std::string line; std::getline(events_, line);) note(line);
}

void Watch::require_room() const try {
    write_atomically(folder_ / "trial", std::string(4096, '\n'));
} catch (const std::runtime_error& error) {
    throw Failure(failed, std::string("the program cannot report its frames, because the temporary "
                                      "folder takes no more: ") +
                              error.what());
}

void Watch::note(std::string_view event) {
    if (event.starts_with(progress::failed))
        throw Failure(failed, std::string(event.substr(progress::failed.size())));
    is_done |= event == progress::done;
    if (!event.starts_with(progress::frame)) return;
    process = to_number(event.substr(progress::frame.size()), 1, INT_MAX).value_or(process);
    ++frames;
    last_news = Clock::now();
}

void run_until(const Goal& goal, Command command) {
    command.variables[progress::frames_variable] = to_text(goal.frames.value_or(0));
    command.variables[progress::snapshot_variable] = goal.snapshot.string();
    Watch watch(std::move(command));
    const Instant start = Clock::now();
    for (watch.step(); !watch.is_done; watch.step()) {
        if (watch.status)
            give_up(watch, goal, "the program ended with status " + to_text(*watch.status));
        if (!goal.seconds && Clock::now() - watch.last_news > Seconds(goal.timeout)) {
            give_up(watch, goal, "the timeout of " + to_text(goal.timeout) + " seconds ran out");
        }
        if (goal.seconds && Clock::now() - start >= Seconds(*goal.seconds)) {
            if (watch.frames == 0)
                give_up(watch, goal, to_text(*goal.seconds) + " seconds have passed");
            if (!goal.snapshot.empty())
                ask_program(watch.process, {"snapshot", goal.snapshot.string()});
            return;
        }
    }
}

}  // namespace stereoshim::cli
