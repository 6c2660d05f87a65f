#include "platform/os/posix/helpers.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/shm.h>
#include <sys/wait.h>

#include <algorithm>
#include <climits>

#include "platform/os/posix/blocked_signals.hpp"
#include "platform/os/posix/shared_memory.hpp"
#include "shim/host/helper.hpp"
#include "shim/host/process.hpp"
#include "shim/support/scope_exit.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::posix {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

/// It lies in a folder above the library, however deep that is for its word size.
std::filesystem::path find_helper(const std::string& name) {
    if (process::is_privileged())
        throw std::runtime_error("a setuid program does not start " + name);
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&find_helper), &library);
    std::filesystem::path folder = std::filesystem::canonical(library.dli_fname);
    for (int level = 0; level < 3; ++level) {
        folder = folder.parent_path();
        if (exists(folder / name)) return folder / name;
    }
    throw std::runtime_error(name + " is not installed");
}

/// A child that has no exit signal starts it and ends. So the program's wait() meets neither.
int spawn_unseen(std::vector<std::string> words,
                 const std::map<std::string, std::string>& variables, const Descriptor& input) {
    std::vector<std::string> environment;
    for (const auto& [name, value] : variables) {
        if (!value.empty()) environment.push_back(joined({name, value}, "="));
    }
    struct Start {
        std::vector<char*> arguments;
        std::vector<char*> environment;
        posix_spawn_file_actions_t files{};
        pid_t helper = 0;
        int error = EAGAIN;
    } start{pointers_to(words), pointers_to(environment)};
    posix_spawn_file_actions_init(&start.files);
    input ? posix_spawn_file_actions_adddup2(&start.files, input.get(), STDIN_FILENO)
          : posix_spawn_file_actions_addopen(&start.files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&start.files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    const auto spawn = [](void* data) {
        Start& own = *static_cast<Start*>(data);
        own.error = posix_spawn(&own.helper, own.arguments.front(), &own.files, nullptr,
                                own.arguments.data(), own.environment.data());
        return 0;
    };
    std::vector<std::max_align_t> stack(8192);
    const BlockedSignals blocked;
    const int child = clone(spawn, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK, &start);
    if (child > 0) waitpid(child, nullptr, static_cast<int>(__WCLONE));
    posix_spawn_file_actions_destroy(&start.files);
    if (start.error)
        throw std::system_error(start.error, std::generic_category(), "cannot start " + words[0]);
    return start.helper;
}

void let_go_of_starter() {
    setsid();
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int number : {SIGTERM, SIGCHLD}) std::signal(number, SIG_DFL);
    std::vector<int> inherited;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
        inherited.push_back(std::stoi(entry.path().filename()));
    for (const int descriptor : inherited) {
        if (descriptor > STDERR_FILENO) close(descriptor);
    }
}

}  // namespace stereoshim::posix

namespace stereoshim::helper {
namespace {

SharedBytes attach(int segment) {
    void* address = shmat(segment, nullptr, 0);
    if (reinterpret_cast<std::intptr_t>(address) == -1) posix::checked(-1, posix::no_shared_memory);
    return {static_cast<std::uint8_t*>(address), shmdt};
}

}  // namespace

/// System V's memory needs no descriptor, and no limit on the size of files applies to it. Linux
/// lets the helper attach it after its removal, so nothing is left behind.
Started start(const std::string& name, const std::map<std::string, std::string>& variables,
              std::size_t bytes, const std::function<void(std::uint8_t*)>& prepare) {
    const std::filesystem::path file = posix::find_helper(name);
    const int segment = posix::checked(shmget(IPC_PRIVATE, bytes, 0600), posix::no_shared_memory);
    const ScopeExit remove([segment] { shmctl(segment, IPC_RMID, nullptr); });
    SharedBytes memory = attach(segment);
    prepare(memory.get());
    return {posix::spawn_unseen({file, to_text(segment)}, variables), std::move(memory)};
}

SharedBytes join_starter(const std::string& argument) {
    posix::let_go_of_starter();
    setenv("LD_LIBRARY_PATH", process::variable(library_path_variable).c_str(), 1);
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
    return attach(to_number(argument, 0, INT_MAX).value_or(-1));
}

}  // namespace stereoshim::helper
