#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

#include "platform/cli/child_posix.hpp"
#include "platform/cli/launch.hpp"
#include "platform/cli/orphan_posix.hpp"
#include "platform/cli/preload_list.hpp"
#include "platform/os/posix/runtime_folder.hpp"
#include "shim/host/helper.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

[[noreturn]] void become(Command command) {
    if (command.before_start) command.before_start();
    preload_for(find_program(command.words.front()));
    setenv(posix::runtime_folder_variable, posix::runtime_folders().front().c_str(), 1);
    setenv(helper::library_path_variable, process::variable("LD_LIBRARY_PATH").c_str(), 1);
    for (const auto& [name, value] : command.variables) setenv(name.c_str(), value.c_str(), 1);

    command.words.insert(command.words.begin() + 1, command.added_arguments.begin(),
                         command.added_arguments.end());
    posix::execute(command.words);

    const int error = errno;
    throw Failure(error == ENOENT ? not_found : cannot_execute,
                  "cannot run " + in_quotes(command.words[0]) + ": " +
                      std::generic_category().message(error));
}

/// The launcher becomes the program, so the waiting is left to another process.
void call_if_still_running(std::function<void()>& task) {
    const int program = process::id();
    posix::start_orphan([&] {
        const Instant due = after(Clock::now(), first_frame_time);
        while (process::is_running(program) && Clock::now() < due)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        if (process::is_running(program)) task();
        task = nullptr;
    });
}

}  // namespace

std::filesystem::path find_program(const std::string& command) {
    std::istringstream folders(command.find('/') == std::string::npos ? process::variable("PATH")
                                                                      : ".");
    for (std::string folder; std::getline(folders, folder, ':');) {
        auto file = std::filesystem::path(folder) / command;
        if (std::error_code error;
            is_regular_file(file, error) && access(file.c_str(), X_OK) == 0) {
            return file;
        }
    }
    return {};
}

std::string describe_system() {
    utsname kernel{};
    uname(&kernel);
    std::vector<std::string> parts{std::string(kernel.sysname) + " " + kernel.release,
                                   kernel.machine};
    constexpr std::string_view key = "PRETTY_NAME=";
    std::ifstream release("/etc/os-release");
    for (std::string line; std::getline(release, line);) {
        std::erase(line, '"');
        if (line.starts_with(key)) parts.insert(parts.begin(), line.substr(key.size()));
    }
    return joined(parts, ", ");
}

void show_dialog(const std::string& message) {
    posix::start_orphan([&] {
        unsetenv("LD_PRELOAD");
        posix::execute({libraries_folder() / "stereoshim-card", "--message", message});
    });
}

void close_console() {}

int launch(Command command) {
    if (command.if_still_running) call_if_still_running(command.if_still_running);
    if (!command.offscreen) become(command);
    const std::unique_ptr<Child> child = start_child(command);
    for (;;) {
        if (const auto status = child->wait(Seconds(3600))) return *status;
    }
}

std::unique_ptr<Child> start_child(const Command& command) {
    return supervise([&] { become(command); }, command.offscreen);
}

}  // namespace stereoshim::cli
