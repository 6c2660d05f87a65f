#include "platform/os/win32/system.hpp"

#include <system_error>
#include <utility>

#include "platform/cli/launch.hpp"
#include "platform/os/win32/command_line.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {

using namespace win32;

namespace {

std::string explain(DWORD error) {
    return std::string(trimmed(std::system_category().message(static_cast<int>(error))));
}

/// The last `count` arguments as they were typed. Each program has its own rules for quotes, so
/// taking them apart and quoting them again would change them.
std::wstring tail_of_command_line(std::size_t count) {
    const std::wstring line = GetCommandLineW();
    const std::size_t ours = words_of(line).size() - count;
    std::size_t start = 1;
    while (start < line.size() && words_of(line.substr(0, start + 1)).size() <= ours) ++start;
    return line.substr(start);
}

struct Process {
    Handle process;
    Handle thread;
    DWORD id = 0;

    [[nodiscard]] DWORD wait() const {
        DWORD status = 0;
        WaitForSingleObject(process.get(), INFINITE);
        GetExitCodeProcess(process.get(), &status);
        return status;
    }
};

Process start(const std::filesystem::path& file, std::wstring command_line, DWORD flags) {
    STARTUPINFOW startup{};
    GetStartupInfoW(&startup);  // The program starts as we were started.
    startup.dwFlags |= STARTF_USESTDHANDLES;
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(file.c_str(), command_line.data(), nullptr, nullptr, TRUE, flags, nullptr,
                        nullptr, &startup, &started)) {
        throw Failure(cannot_execute,
                      "cannot run " + in_quotes(utf8(file)) + ": " + explain(GetLastError()));
    }
    return {Handle(started.hProcess), Handle(started.hThread), started.dwProcessId};
}

void require_program(const std::filesystem::path& file, const std::string& command) {
    if (file.empty()) {
        throw Failure(not_found, "cannot run " + in_quotes(command) + ": No such file");
    }
    DWORD type = 0;
    if (GetBinaryTypeW(file.c_str(), &type) &&
        (type == SCS_32BIT_BINARY || type == SCS_64BIT_BINARY)) {
        return;
    }
    throw Failure(cannot_execute,
                  "cannot run " + in_quotes(utf8(file)) +
                      ": it is not a 32-bit or 64-bit Windows program. If it is a script, "
                      "put stereoshim run before the program that it starts");
}

/// Asks the process, because a .NET file does not say.
int word_size_of(const Process& program) {
    const auto is_emulated = [](HANDLE process) {
        BOOL emulated = FALSE;
        return IsWow64Process(process, &emulated) && emulated;
    };
    const bool system_has_64_bits = sizeof(void*) == 8 || is_emulated(GetCurrentProcess());
    return system_has_64_bits && !is_emulated(program.process.get()) ? 64 : 32;
}

void inject(const Process& program) {
    const std::string bits = std::to_string(word_size_of(program));
    const auto folder = libraries_folder() / ("win" + bits);
    const auto helper = folder / "stereoshim-inject.exe";
    if (!exists(helper) || !exists(folder / "opengl32.dll")) {
        throw Failure(broken_installation,
                      "the files for " + bits + "-bit programs are not installed in " +
                          utf8(folder) + "; install the preset win" + bits + " there too");
    }
    if (const DWORD error =
            start(helper, L"stereoshim-inject " + std::to_wstring(program.id), 0).wait()) {
        throw Failure(broken_installation,
                      "cannot make the program load " + utf8(folder / "opengl32.dll") + " (" +
                          explain(error) + "); copy that file beside the program instead");
    }
}

std::wstring command_line_of(const Command& command) {
    if (!command.ends_our_arguments) return quoted_line(command.words);
    if (command.added_arguments.empty()) return tail_of_command_line(command.words.size());
    std::vector<std::string> start = command.added_arguments;
    start.insert(start.begin(), command.words.front());
    return quoted_line(start) + L" " + tail_of_command_line(command.words.size() - 1);
}

Process start_suspended(const Command& command) {
    if (command.offscreen)
        throw Failure(bad_usage,
                      "--offscreen needs X11; leave it out, and the window shows briefly");
    const std::filesystem::path file = find_program(command.words.front());
    require_program(file, command.words.front());
    for (const auto& [name, value] : command.variables) {
        SetEnvironmentVariableW(wide(name).c_str(), wide(value).c_str());
    }
    if (command.before_start) command.before_start();
    Process program = start(file, command_line_of(command), CREATE_SUSPENDED);
    try {
        inject(program);
    } catch (const std::exception&) {
        TerminateProcess(program.process.get(), broken_installation);  // None of it has run yet.
        throw;
    }
    return program;
}

/// The system ends its processes when the launcher lets go of it, or is killed.
class Job : public Child {
public:
    explicit Job(Process program) : program_(std::move(program)) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits,
                                sizeof limits);
        AssignProcessToJobObject(job_.get(), program_.process.get());
        ResumeThread(program_.thread.get());
    }

    std::optional<int> wait(Seconds span) override {
        if (WaitForSingleObject(program_.process.get(), static_cast<DWORD>(span.count() * 1000)) !=
            WAIT_OBJECT_0)
            return std::nullopt;
        return static_cast<int>(program_.wait());
    }

private:
    Process program_;
    Handle job_{CreateJobObjectW(nullptr, nullptr)};
};

BOOL WINAPI leave_to_program(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

}  // namespace

std::filesystem::path find_program(const std::string& command) {
    // A name such as viewer-2.1 has an extension already, to SearchPath.
    for (const std::wstring& name : {wide(command + ".exe"), wide(command)}) {
        const std::wstring file = filled([&](wchar_t* text, DWORD capacity) {
            return SearchPathW(nullptr, name.c_str(), nullptr, capacity, text, nullptr);
        });
        if (!file.empty()) return file;
    }
    return {};
}

std::string describe_system() {
    // GetVersionEx tells a program only of the versions that its manifest names.
    OSVERSIONINFOW version{};
    version.dwOSVersionInfoSize = sizeof version;
    reinterpret_cast<LONG(WINAPI*)(OSVERSIONINFOW*)>(
        win32::find_in_system_library(L"ntdll.dll", "RtlGetVersion"))(&version);
    const bool is_wine = win32::find_in_system_library(L"ntdll.dll", "wine_get_version");
    return "Windows " + to_text(version.dwMajorVersion) + "." + to_text(version.dwMinorVersion) +
           ", build " + to_text(version.dwBuildNumber) + (is_wine ? ", under Wine" : "");
}

void show_dialog(const std::string& message) {
    MessageBoxW(nullptr, wide(message).c_str(), L"stereoshim", MB_OK | MB_ICONERROR);
}

void close_console() { FreeConsole(); }

int launch(Command command) {
    const Process program = start_suspended(command);
    SetConsoleCtrlHandler(leave_to_program, TRUE);
    ResumeThread(program.thread.get());
    if (const auto task = std::exchange(command.if_still_running, nullptr);
        task &&
        WaitForSingleObject(program.process.get(),
                            static_cast<DWORD>(first_frame_time.count() * 1000)) == WAIT_TIMEOUT) {
        task();
    }
    return static_cast<int>(program.wait());
}

std::unique_ptr<Child> start_child(const Command& command) {
    return std::make_unique<Job>(start_suspended(command));
}

}  // namespace stereoshim::cli
