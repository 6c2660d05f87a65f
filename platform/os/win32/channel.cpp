#include "shim/control/channel.hpp"

#include "platform/os/win32/system.hpp"

#include <sddl.h>
#include <tlhelp32.h>

#include <algorithm>
#include <array>
#include <optional>
#include <system_error>
#include <utility>

#include "shim/support/lazy_function.hpp"

/// A named pipe for each process, which only the user can open.
namespace stereoshim::channel {
namespace {

using namespace win32;

constexpr DWORD pipe_capacity = 65536;

FoundFunction in_advapi32(const char* name) {
    return {find_in_system_library(L"advapi32.dll", name)};
}

constinit LazyFunction<BOOL(PSID, wchar_t**), in_advapi32> sid_to_text("ConvertSidToStringSidW");
constinit LazyFunction<BOOL(const wchar_t*, DWORD, void**, ULONG*), in_advapi32> text_to_descriptor(
    "ConvertStringSecurityDescriptorToSecurityDescriptorW");
constinit LazyFunction<BOOL(HANDLE, TOKEN_INFORMATION_CLASS, void*, DWORD, DWORD*), in_advapi32>
    ask_token("GetTokenInformation");
constinit LazyFunction<BOOL(HANDLE, DWORD, HANDLE*), in_advapi32> open_token("OpenProcessToken");

using Local = std::unique_ptr<void, decltype(&LocalFree)>;

void require(bool succeeded, const char* what) {
    if (!succeeded)
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

/// Of its user or its integrity level. Empty if the process is not ours to ask.
std::wstring identifier_of(HANDLE process, TOKEN_INFORMATION_CLASS what) {
    HANDLE token = nullptr;
    if (!open_token(process, TOKEN_QUERY, &token)) return L"";
    const Handle owned(token);
    std::array<SID_AND_ATTRIBUTES, 16> answer{};  // The identifier follows the first.
    DWORD length = 0;
    wchar_t* text = nullptr;
    if (!ask_token(token, what, answer.data(), sizeof answer, &length) ||
        !sid_to_text(answer.front().Sid, &text)) {
        return L"";
    }
    const Local owned_text(text, LocalFree);
    return text;
}

std::wstring user_of(HANDLE process) { return identifier_of(process, TokenUser); }

std::wstring pipe_name(DWORD process) {
    return LR"(\\.\pipe\stereoshim-)" + std::to_wstring(process);
}

/// Runs an operation that `start` begins. Returns the bytes that it moved, unless it failed.
template <class Start>
std::optional<DWORD> complete(HANDLE pipe, DWORD milliseconds, Start start) {
    const Handle event(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED operation{};
    operation.hEvent = event.get();
    if (!start(&operation)) {
        if (GetLastError() == ERROR_PIPE_CONNECTED) return 0;
        if (GetLastError() != ERROR_IO_PENDING) return std::nullopt;
        if (WaitForSingleObject(event.get(), milliseconds) != WAIT_OBJECT_0) CancelIo(pipe);
    }
    DWORD bytes = 0;
    return GetOverlappedResult(pipe, &operation, &bytes, TRUE) ? std::optional(bytes)
                                                               : std::nullopt;
}

class PipeConnection : public Connection {
public:
    explicit PipeConnection(Handle pipe) : pipe_(std::move(pipe)) {}

    std::string read(Instant deadline) override {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        if (left.count() <= 0) return "";
        std::string bytes(4096, '\0');
        bytes.resize(
            complete(pipe_.get(), static_cast<DWORD>(left.count()), [&](OVERLAPPED* operation) {
                return ReadFile(pipe_.get(), bytes.data(), static_cast<DWORD>(bytes.size()),
                                nullptr, operation);
            }).value_or(0));
        return bytes;
    }

    void write(std::string_view bytes) override {
        complete(pipe_.get(), 1000, [&](OVERLAPPED* operation) {
            return WriteFile(pipe_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), nullptr,
                             operation);
        });
    }

private:
    Handle pipe_;
};

class PipeListener : public Listener {
public:
    PipeListener() {
        // The label keeps out the same user's processes of lower integrity.
        const std::wstring only_the_user =
            L"D:P(A;;GA;;;" + user_of(GetCurrentProcess()) + L")S:(ML;;NRNW;;;" +
            identifier_of(GetCurrentProcess(), TokenIntegrityLevel) + L")";
        void* descriptor = nullptr;
        require(text_to_descriptor(only_the_user.c_str(), SDDL_REVISION_1, &descriptor, nullptr),
                "cannot restrict a pipe to the user");
        security_.reset(descriptor);
        next_ = create(FILE_FLAG_FIRST_PIPE_INSTANCE);
    }

    std::unique_ptr<Connection> accept() override {
        // A client that has come and gone is a connection like any other, with nothing to read.
        complete(next_.get(), INFINITE,
                 [&](OVERLAPPED* operation) { return ConnectNamedPipe(next_.get(), operation); });
        return std::make_unique<PipeConnection>(std::exchange(next_, create(0)));
    }

private:
    [[nodiscard]] Handle create(DWORD flags) const {
        SECURITY_ATTRIBUTES attributes{sizeof attributes, security_.get(), FALSE};
        HANDLE pipe = CreateNamedPipeW(pipe_name(GetCurrentProcessId()).c_str(),
                                       PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                                       PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                                       pipe_capacity, pipe_capacity, 0, &attributes);
        require(pipe != INVALID_HANDLE_VALUE, "cannot create a pipe");
        return Handle(pipe);
    }

    Local security_{nullptr, LocalFree};
    Handle next_;
};

/// Anyone can create a pipe of any name.
bool is_served_by_user(HANDLE pipe) {
    ULONG server = 0;
    if (!GetNamedPipeServerProcessId(pipe, &server)) return false;
    const Handle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, server));
    return process && user_of(process.get()) == user_of(GetCurrentProcess());
}

}  // namespace

std::unique_ptr<Listener> listen() { return std::make_unique<PipeListener>(); }

std::vector<int> list() {
    const Handle snapshot(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    std::vector<int> processes;
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof entry;
    for (BOOL more = Process32FirstW(snapshot.get(), &entry); more;
         more = Process32NextW(snapshot.get(), &entry)) {
        const auto process = static_cast<int>(entry.th32ProcessID);
        if (connect(process)) processes.push_back(process);
    }
    std::ranges::sort(processes);
    return processes;
}

std::unique_ptr<Connection> connect(int process) {
    const std::wstring name = pipe_name(process);
    do {
        HANDLE pipe = CreateFileW(
            name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
            FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr);
        if (pipe == INVALID_HANDLE_VALUE) continue;
        Handle owned(pipe);
        return is_served_by_user(pipe) ? std::make_unique<PipeConnection>(std::move(owned))
                                       : nullptr;
    } while (GetLastError() == ERROR_PIPE_BUSY && WaitNamedPipeW(name.c_str(), 3000));
    return nullptr;
}

}  // namespace stereoshim::channel
