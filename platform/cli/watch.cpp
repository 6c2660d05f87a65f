#include "platform/cli/watch.hpp"

#include <climits>
#include <random>
#include <thread>

#include "platform/cli/ctl.hpp"
#include "shim/host/process.hpp"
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

/// Returns what kept the program from it; empty if nothing did.
std::string await_goal(Watch& watch, const Goal& goal) {
    const Instant start = Clock::now();
    for (watch.step(); !watch.is_done; watch.step()) {
        if (watch.status)
            return goal.is_set() ? "the program ended with status " + to_text(*watch.status) : "";
        if (goal.frames && !goal.seconds && Clock::now() - watch.last_news > Seconds(goal.timeout))
            return "the timeout of " + to_text(goal.timeout) + " seconds ran out";
        if (!goal.seconds || Clock::now() - start < Seconds(*goal.seconds)) continue;
        if (watch.frames == 0) return to_text(*goal.seconds) + " seconds have passed";
        if (!goal.snapshot.empty())
            ask_program(watch.process, {"snapshot", goal.snapshot.string()});
        break;
    }
    return "";
}

void ask_to_stop_movie(int process) try {
    ask_program(process, {"record", "stop"});
} catch (const Failure&) {
    return;  // The recorder reports its own failures, and stops if the program has ended.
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
    events_.open(folder_ / "progress", std::ios::binary);
    child_ = start_child(command);
}

void Watch::step() {
    status = child_->wait(Seconds(0.01));
    catch_up();
}

void Watch::catch_up() {
    events_.clear();
    events_.seekg(bytes_read_);  // On Windows, the end of a file would otherwise stick.
    for (std::string line; std::getline(events_, line) && !events_.eof();) {
        bytes_read_ += std::ssize(line) + 1;
        note(trimmed(line));
    }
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
    if (event.starts_with(progress::recorder))
        recorder_ = to_number(event.substr(progress::recorder.size()), 1, INT_MAX).value_or(0);
    if (event.starts_with(progress::no_movie) && movie_failure_.empty())
        movie_failure_ = event.substr(progress::no_movie.size());
    is_done |= event == progress::done;
    if (!event.starts_with(progress::frame)) return;
    process = to_number(event.substr(progress::frame.size()), 1, INT_MAX).value_or(process);
    ++frames;
    last_news = Clock::now();
}

void Watch::finish_movie(Seconds longest) {
    const auto is_recording = [this] { return recorder_ != 0 && process::is_running(recorder_); };
    if (is_recording() && !is_done && !status) ask_to_stop_movie(process);
    for (const Instant deadline = after(Clock::now(), longest); is_recording(); catch_up()) {
        if (Clock::now() > deadline)
            throw Failure(failed, "ffmpeg did not finish the movie in " + to_text(longest.count()) +
                                      " seconds");
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    catch_up();
    if (!movie_failure_.empty()) throw Failure(failed, movie_failure_);
}

int run_until(const Goal& goal, Command command) {
    command.variables[progress::frames_variable] = to_text(goal.frames.value_or(0));
    command.variables[progress::snapshot_variable] = goal.snapshot.string();
    Watch watch(std::move(command));
    const std::string mishap = await_goal(watch, goal);
    watch.finish_movie(Seconds(goal.timeout));
    if (!mishap.empty()) give_up(watch, goal, mishap);
    if (!goal.is_set() && watch.frames == 0 && watch.status == 0)
        give_up(watch, goal, "the program has ended, and there is no movie");
    return goal.is_set() ? 0 : watch.status.value_or(0);
}

}  // namespace stereoshim::cli
