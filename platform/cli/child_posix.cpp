#include "platform/cli/child_posix.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <climits>
#include <csignal>
#include <fstream>

#include <random>
#include <thread>

#include <cmath>
#include <set>

#include "platform/os/posix/descriptor.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

using posix::checked;
using posix::Descriptor;

std::vector<pid_t> our_children() {
    std::vector<pid_t> children;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        const auto process = to_number(entry.path().filename().native(), 1, INT_MAX);
        siginfo_t ignored{};
        if (process && waitid(P_PID, *process, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0)
            children.push_back(*process);
    }
    return children;
}

/// Orphans come to us, so this reaches all descendants, one generation after another.
void end_children_but(pid_t spared) {
    const Instant patience_ends = after(Clock::now(), Seconds(2));
    for (std::set<pid_t> asked;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        std::vector<pid_t> children = our_children();
        std::erase(children, spared);
        if (children.empty()) return;
        for (const pid_t child : children) {
            if (asked.insert(child).second) kill(child, SIGTERM);
            if (Clock::now() > patience_ends) kill(child, SIGKILL);
            waitpid(child, nullptr, WNOHANG);
        }
    }
}

/// An Xauthority file that lasts as long as its descriptor, with a new key for any display.
Descriptor make_authority() {
    using namespace std::string_literals;
    std::string entry = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s;
    std::random_device random;
    for (int byte = 0; byte < 16; ++byte) entry += static_cast<char>(random());
    Descriptor file(checked(memfd_create("Xauthority", MFD_CLOEXEC), "memfd_create"));
    checked(static_cast<int>(write(file.get(), entry.data(), entry.size())),
            "cannot write the X server's key");
    return file;
}

class Supervisor : public Child {
public:
    Supervisor() {
        sigemptyset(&watched_);
        for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
            sigaddset(&watched_, number);
        sigprocmask(SIG_BLOCK, &watched_, &mask_before_);
        on_child_before_ = signal(SIGCHLD, SIG_DFL);
        prctl(PR_SET_CHILD_SUBREAPER, 1);
    }
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

    ~Supervisor() override {
        end_children_but(server_);
        end_children_but(0);
        sigprocmask(SIG_SETMASK, &mask_before_, nullptr);
        if (fatal_signal_) raise(fatal_signal_);
    }

    void start_server() {
        authority_ = make_authority();
        const std::string authority =
            "/proc/" + to_text(getpid()) + "/fd/" + to_text(authority_.get());
        std::array<int, 2> ends{};
        checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
        const Descriptor reader(ends[0]);
        server_ = spawn(SIGTERM, [&] {
            setsid();  // Ctrl-C is for the program.
            dup2(ends[1], STDOUT_FILENO);
            dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
            execlp("Xvfb", "Xvfb", "-displayfd", "1", "-auth", authority.c_str(), "-screen", "0",
                   "1920x1200x24", "-nolisten", "tcp", "-noreset", nullptr);
        });
        close(ends[1]);
        std::string display = ":";
        for (char digit = 0; read(reader.get(), &digit, 1) == 1 && digit != '\n';) display += digit;
        if (display == ":") {
            throw Failure(broken_installation,
                          find_program("Xvfb").empty()
                              ? "--offscreen needs Xvfb on the PATH; install the package xvfb"
                              : "Xvfb did not start; run it by hand to see why");
        }
        setenv("DISPLAY", display.c_str(), 1);
        setenv("XAUTHORITY", authority.c_str(), 1);
        unsetenv("WAYLAND_DISPLAY");
    }

    void start_program(const std::function<void()>& become) { program_ = spawn(SIGKILL, become); }

    std::optional<int> wait(Seconds span) override {
        const timespec limit{static_cast<time_t>(span.count()),
                             static_cast<long>(std::fmod(span.count(), 1) * 1e9)};
        siginfo_t about{};
        const int number = sigtimedwait(&watched_, &about, &limit);
        // What comes from the terminal has reached the program already.
        if (number > 0 && number != SIGCHLD && about.si_code != SI_KERNEL) kill(program_, number);
        if (number > 0 && number != SIGCHLD) received_ = number;

        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended != program_) continue;
            if (WIFEXITED(status)) return WEXITSTATUS(status);
            if (WTERMSIG(status) == received_) fatal_signal_ = received_;
            return 128 + WTERMSIG(status);
        }
        return std::nullopt;
    }

private:
    /// The child gets `farewell` if the launcher is killed.
    pid_t spawn(int farewell, const std::function<void()>& become) const {
        const pid_t child = checked(fork(), "fork");
        if (child != 0) return child;
        prctl(PR_SET_PDEATHSIG, farewell);
        sigprocmask(SIG_SETMASK, &mask_before_, nullptr);
        signal(SIGCHLD, on_child_before_);
        try {
            become();
        } catch (const Failure& failure) {
            complain(failure.what());
            _exit(failure.status);
        }
        _exit(not_found);
    }

    sigset_t watched_{};
    sigset_t mask_before_{};
    sighandler_t on_child_before_ = SIG_DFL;
    Descriptor authority_;
    pid_t server_ = 0;
    pid_t program_ = 0;
    int received_ = 0;
    int fatal_signal_ = 0;
};

}  // namespace

std::unique_ptr<Child> supervise(const std::function<void()>& become, bool offscreen) {
    auto supervisor = std::make_unique<Supervisor>();
    if (offscreen) supervisor->start_server();
    supervisor->start_program(become);
    return supervisor;
}

}  // namespace stereoshim::cli
