#include <gtest/gtest.h>

#include "tests/samples/running_sample.hpp"
#include "tests/support/win32.hpp"

namespace stereoshim::test {
namespace {

HWND sample_window() { return FindWindowW(L"sample", nullptr); }

}  // namespace

struct RunningSample::Native : PROCESS_INFORMATION {};

RunningSample::RunningSample(const std::vector<std::string>& command)
    : native_(std::make_unique<Native>()) {
    std::wstring line;
    for (const std::string& word : command) line += L'"' + win32::wide(word) + L"\" ";
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    EXPECT_TRUE(CreateProcessW(win32::wide(SAMPLES "/" + command.front() + ".exe").c_str(),
                               line.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup,
                               native_.get()));
}

RunningSample::~RunningSample() {
    TerminateProcess(native_->hProcess, 1);
    status();
    CloseHandle(native_->hThread);
    CloseHandle(native_->hProcess);
}

Picture RunningSample::capture() const {
    WINDOWINFO places{};
    places.cbSize = sizeof places;
    if (!GetWindowInfo(sample_window(), &places)) return {};
    const Picture framed = test::capture(sample_window());
    const auto [left, top, right, bottom] = places.rcClient;
    Picture inside{{right - left, bottom - top}, {}};
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            inside.pixels.push_back(framed.at(x - places.rcWindow.left, y - places.rcWindow.top));
        }
    }
    return inside;
}

void RunningSample::press(char digit) const { PostMessageW(sample_window(), WM_KEYDOWN, digit, 0); }

void RunningSample::drag(int right) const {
    SendMessageW(sample_window(), WM_MOUSEMOVE, 0, MAKELPARAM(9, 9));
    SendMessageW(sample_window(), WM_MOUSEMOVE, MK_LBUTTON, MAKELPARAM(9 + right, 9));
}

int RunningSample::status() {
    DWORD status = 0;
    WaitForSingleObject(native_->hProcess, INFINITE);
    GetExitCodeProcess(native_->hProcess, &status);
    return static_cast<int>(status);
}

}  // namespace stereoshim::test
