#include "shim/host/tool.hpp"

#include <array>
#include <future>
#include <span>
#include <system_error>

#include "platform/os/win32/command_line.hpp"

namespace stereoshim::tool {
namespace {

using namespace win32;

[[noreturn]] void throw_last_error() {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

struct Pipe {
    explicit Pipe(DWORD capacity) {
        std::array<HANDLE, 2> ends{};
        if (!CreatePipe(&ends.front(), &ends.back(), nullptr, capacity)) throw_last_error();
        reader.reset(ends.front());
        writer.reset(ends.back());
    }

    Handle reader;
    Handle writer;
};

HANDLE inherited(const Handle& handle) {
    SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle.get();
}

class WindowsSubprocess : public Subprocess {
public:
    explicit WindowsSubprocess(const std::vector<std::string>& words) {
        Pipe input(1 << 20);
        Pipe errors(0);
        STARTUPINFOW startup{};
        startup.cb = sizeof startup;
        startup.dwFlags = STARTF_USESTDHANDLES;
        startup.hStdInput = inherited(input.reader);
        startup.hStdOutput = startup.hStdError = inherited(errors.writer);
        PROCESS_INFORMATION started{};
        if (!CreateProcessW(nullptr, quoted_line(words).data(), nullptr, nullptr, TRUE,
                            CREATE_NO_WINDOW, nullptr, nullptr, &startup, &started))
            throw_last_error();
        CloseHandle(started.hThread);
        process_.reset(started.hProcess);
        input_ = std::move(input.writer);
        errors_ = std::async(std::launch::async, read_errors, std::move(errors.reader));
    }

    bool write(std::string_view bytes) override {
        DWORD count = 0;
        return WriteFile(input_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count,
                         nullptr);
    }

    Outcome finish() override {
        input_.reset();
        DWORD status = 1;
        WaitForSingleObject(process_.get(), INFINITE);
        GetExitCodeProcess(process_.get(), &status);
        return {status == 0, errors_.get()};
    }

private:
    static std::string read_errors(const Handle& pipe) {
        std::string text;
        std::array<char, 512> more{};
        for (DWORD count = 0; ReadFile(pipe.get(), more.data(), more.size(), &count, nullptr);) {
            if (text.size() < longest_errors) text.append(more.data(), count);
        }
        return text;
    }

    Handle process_;
    std::future<std::string> errors_;  ///< It is ready only after the input has been closed.
    Handle input_;
};

}  // namespace

std::vector<std::string> arguments(int /*argc*/, char** /*argv*/) {
    const std::vector<std::wstring> words = words_of(GetCommandLineW());
    std::vector<std::string> converted;
    for (const std::wstring& word : std::span(words).subspan(1)) converted.push_back(utf8(word));
    return converted;
}

std::unique_ptr<Subprocess> start(const std::vector<std::string>& words) {
    return std::make_unique<WindowsSubprocess>(words);
}

}  // namespace stereoshim::tool
