#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "shim/support/time.hpp"

/// Starting programs with the library inside. Each platform defines it.
namespace stereoshim::cli {

/// Ends the command with a message and a status.
struct Failure : std::runtime_error {
    Failure(int status, const std::string& message) : std::runtime_error(message), status(status) {}
    int status;
};

/// From 125 on, the statuses that shells and `env` use for the same faults.
enum Status {
    failed = 1,
    bad_usage = 2,
    broken_installation = 125,
    cannot_execute = 126,
    not_found = 127
};

/// Turns what `check` finds wrong with the arguments into bad usage.
template <class Check>
auto as_usage(Check check) try {
    return check();
} catch (const std::runtime_error& error) {
    throw Failure(bad_usage, error.what());
}

/// Prints a line to stderr.
void complain(std::string_view problem);

inline constexpr Seconds first_frame_time(2.5);

struct Command {
    std::vector<std::string> words;
    std::map<std::string, std::string> variables;  ///< Added to its environment.
    bool ends_our_arguments = true;
    bool offscreen = false;
    std::vector<std::string> added_arguments{};  ///< They go straight after the program's name.
    /// launch() calls it if the program is still running after `first_frame_time`, and then lets go
    /// of it. That may be in another process.
    std::function<void()> if_still_running{};
    /// Called in the process that then starts the program, once it has its display.
    std::function<void()> before_start{};
};

/// The file that a command names; empty if there is none.
std::filesystem::path find_program(const std::string& command);

/// The operating system and its version, but not the machine's name.
std::string describe_system();

/// Where the library and our helper programs are installed.
std::filesystem::path libraries_folder();

/// Returns the program's status, unless the launcher can become the program.
int launch(Command command);

/// Shows a message in a window of its own.
void show_dialog(const std::string& message);
/// For a start from the menu, where the system may have opened one for us.
void close_console();

/// A program that ends with this object, as do all that it has started.
class Child {
public:
    virtual ~Child() = default;

    /// Its status, if it ends within this time.
    virtual std::optional<int> wait(Seconds span) = 0;
};

std::unique_ptr<Child> start_child(const Command& command);

}  // namespace stereoshim::cli
