#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/samples/running_sample.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {

/// Otherwise the drawn pointer would be in the picture.
constexpr const char* leave_window = " mousemove 1000 1000";

struct RunningSample::Native {
    pid_t process = 0;
};

RunningSample::RunningSample(const std::vector<std::string>& command)
    : native_(std::make_unique<Native>(Native{fork()})) {
    if (native_->process != 0) return;
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](auto& word) { return strdup(word.c_str()); });
    unsetenv("LD_PRELOAD");
    execv((SAMPLES "/" + command.front()).c_str(), words.data());
    _exit(127);
}

RunningSample::~RunningSample() {
    if (native_->process <= 0) return;
    kill(native_->process, SIGKILL);
    status();
}

Picture RunningSample::capture() const {
    Window in_corner = None;
    Window root = DefaultRootWindow(display());
    int unused = 0;
    XTranslateCoordinates(display(), root, root, 1, 1, &unused, &unused, &in_corner);
    return in_corner ? test::capture(in_corner) : Picture();
}

void RunningSample::press(char digit) const {
    EXPECT_EQ(shell(std::string("xdotool mousemove 9 9 key ") + digit + leave_window).status, 0);
}

void RunningSample::drag(int right) const {
    const std::string moves = "xdotool mousemove 9 9 mousedown 1 mousemove ";
    EXPECT_EQ(shell(moves + std::to_string(9 + right) + " 9 mouseup 1" + leave_window).status, 0);
}

int RunningSample::status() {
    int status = 0;
    waitpid(std::exchange(native_->process, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace stereoshim::test
