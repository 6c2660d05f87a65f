// Writing from inside a program, without its stdio, its signals or its time.

#include <fcntl.h>
#include <poll.h>

#include <csignal>

#include "platform/os/posix/descriptor.hpp"
#include "shim/host/process.hpp"

namespace stereoshim::process {
namespace {

const posix::FileIdentity stderr_at_start(STDERR_FILENO);

/// A pipe with no reader, or a limit on the size of files, would raise a fatal signal.
bool write_quietly(int file, std::string_view text) {
    pollfd room{file, POLLOUT, 0};
    if (poll(&room, 1, 0) != 1 || room.revents != POLLOUT) return false;

    sigset_t fatal{};
    sigset_t blocked_before{};
    sigset_t pending_before{};
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &blocked_before);
    sigpending(&pending_before);

    const bool is_written = write(file, text.data(), text.size()) == std::ssize(text);
    for (const int number : {SIGPIPE, SIGXFSZ}) {
        if (sigismember(&pending_before, number)) sigdelset(&fatal, number);  // The program's.
    }
    const timespec no_time{};
    if (!is_written) sigtimedwait(&fatal, nullptr, &no_time);
    pthread_sigmask(SIG_SETMASK, &blocked_before, nullptr);
    return is_written;
}

/// A program that has closed stderr may have a file of its data under that number.
bool stderr_is_for_messages() {
    struct stat file {};
    if (stderr_at_start.number() >= 0) return true;
    if (fstat(STDERR_FILENO, &file) != 0) return false;
    return S_ISFIFO(file.st_mode) || isatty(STDERR_FILENO) ||
           (S_ISREG(file.st_mode) && fcntl(STDERR_FILENO, F_GETFL) & O_APPEND);
}

}  // namespace

bool append(const std::filesystem::path& path, std::string_view text) {
    const posix::Descriptor file(open(
        path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666));
    return file && write_quietly(file.get(), text);
}

void write_to_stderr(std::string_view text) {
    if (stderr_is_for_messages()) write_quietly(STDERR_FILENO, text);
}

}  // namespace stereoshim::process
