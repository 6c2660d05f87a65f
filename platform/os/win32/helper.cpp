#include "shim/host/helper.hpp"

#include <system_error>

#include "platform/os/win32/system.hpp"

namespace stereoshim::helper {
namespace {

using namespace win32;

[[noreturn]] void fail(const std::string& what) {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

std::filesystem::path beside_library(const std::string& name) {
    HMODULE library = nullptr;
    GetModuleHandleExW(
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
        reinterpret_cast<const wchar_t*>(&beside_library), &library);
    std::filesystem::path file = filled(
        [&](wchar_t* text, DWORD capacity) { return GetModuleFileNameW(library, text, capacity); });
    if (exists(file.replace_filename(name + ".exe"))) return file;
    throw std::runtime_error(name + ".exe is missing; copy it to " + utf8(file.parent_path()));
}

/// The name lasts for as long as the handle.
SharedBytes view_of(Handle section) {
    void* address = section ? MapViewOfFile(section.get(), FILE_MAP_WRITE, 0, 0, 0) : nullptr;
    if (!address) fail("there is no shared memory");
    return {static_cast<std::uint8_t*>(address), [handle = section.release()](void* start) {
                UnmapViewOfFile(start);
                CloseHandle(handle);
            }};
}

}  // namespace

Started start(const std::string& name, const std::map<std::string, std::string>& /*variables*/,
              std::size_t bytes, const std::function<void(std::uint8_t*)>& prepare) {
    static LONG started_so_far = 0;
    const std::filesystem::path file = beside_library(name);
    const std::wstring section_name = L"stereoshim-" + std::to_wstring(GetCurrentProcessId()) +
                                      L"-" + std::to_wstring(InterlockedIncrement(&started_so_far));
    Handle section(CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE,
                                      static_cast<DWORD>(std::uint64_t{bytes} >> 32),
                                      static_cast<DWORD>(bytes), section_name.c_str()));
    if (GetLastError() == ERROR_ALREADY_EXISTS) fail("another process has made our memory");
    SharedBytes memory = view_of(std::move(section));
    prepare(memory.get());

    std::wstring command_line = wide(name) + L" " + section_name;
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(file.c_str(), command_line.data(), nullptr, nullptr, FALSE,
                        DETACHED_PROCESS, nullptr, nullptr, &startup, &started))
        fail("cannot start " + utf8(file));
    const Handle process(started.hProcess);
    const Handle thread(started.hThread);
    return {static_cast<int>(started.dwProcessId), std::move(memory)};
}

SharedBytes join_starter(const std::string& argument) {
    return view_of(Handle(OpenFileMappingW(FILE_MAP_WRITE, FALSE, wide(argument).c_str())));
}

}  // namespace stereoshim::helper
