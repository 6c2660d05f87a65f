#include "platform/cli/orphan_posix.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <exception>

#include "platform/os/posix/helpers.hpp"

namespace stereoshim::posix {

void start_orphan(const std::function<void()>& task) {
    if (const pid_t child = fork(); child != 0) {
        if (child > 0) waitpid(child, nullptr, 0);
        return;
    }
    if (fork() != 0) _exit(0);
    setsid();  // Ctrl-C is for the program.
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) dup2(nothing, stream);
    try {
        task();
    } catch (const std::exception&) {
        _exit(1);
    }
    _exit(0);
}

void execute(std::vector<std::string> words) {
    const std::vector<char*> arguments = pointers_to(words);
    execvp(arguments[0], arguments.data());
}

}  // namespace stereoshim::posix
