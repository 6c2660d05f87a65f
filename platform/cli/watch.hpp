#pragma once

#include <fstream>

#include "platform/cli/command_line.hpp"
#include "platform/cli/launch.hpp"

namespace stereoshim::cli {

/// Only the user can enter it, and it goes with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::filesystem::path operator/(const char* name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

/// A running program, and what the library inside it has reported.
class Watch {
public:
    explicit Watch(Command command);

    /// Waits a moment, and catches up. Throws if the program could not start or save.
    void step();

    /// Throws with the cause if the library could not have written its reports.
    void require_room() const;

    /// Stops a movie, and waits for its recorder. Throws if the movie is not whole.
    void finish_movie(Seconds longest);

    int frames = 0;
    int process = 0;  ///< The last that showed one.
    Instant last_news = Clock::now();
    bool is_done = false;
    std::optional<int> status;

private:
    void catch_up();
    void note(std::string_view event);

    std::unique_ptr<Child> child_;  ///< It may end the launcher, so the folder must go first.
    ScratchFolder folder_;
    std::ifstream events_;
    std::streamoff bytes_read_ = 0;
    int recorder_ = 0;
    std::string movie_failure_;
};

/// Runs the program until the goal is met, and then ends it. Throws Failure if it is not. With no
/// goal, the program ends by itself, and its status is returned.
int run_until(const Goal& goal, Command command);

}  // namespace stereoshim::cli
