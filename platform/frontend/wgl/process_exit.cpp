#include "platform/frontend/wgl/process_exit.hpp"

#include <atomic>
#include <string_view>

#include "platform/os/win32/system.hpp"
#include "shim/control/controller.hpp"

namespace stereoshim::win32 {
namespace {

/// A C library runs the exit handlers that are left when it is unloaded.
bool other_threads_are_gone() {
    auto* ask = reinterpret_cast<void*>(
        GetProcAddress(GetModuleHandleA("ntdll"), "RtlDllShutdownInProgress"));
    return ask && reinterpret_cast<BOOLEAN(NTAPI*)()>(ask)();
}

void before_exit() noexcept {
    static std::atomic<bool> has_run = false;
    if (has_run.exchange(true) || other_threads_are_gone()) return;
    control::halt_presenters();
}

/// We cannot tell which of these is the program's, and our own atexit is this DLL's.
void join_exit_handlers() {
    for (const char* name : {"ucrtbase", "msvcrt", "msvcr70", "msvcr71", "msvcr80", "msvcr90",
                             "msvcr100", "msvcr110", "msvcr120"}) {
        HMODULE library = GetModuleHandleA(name);
        if (!library) continue;
        const char* atexit = name == std::string_view("ucrtbase") ? "_crt_atexit" : "atexit";
        if (auto* add = reinterpret_cast<void*>(GetProcAddress(library, atexit)))
            reinterpret_cast<int (*)(void (*)())>(add)(before_exit);
    }
}

void* real_exit() { return find_in_system_library(L"ntdll.dll", "RtlExitUserProcess"); }

void WINAPI exit_after_halt(UINT status) {
    before_exit();
    reinterpret_cast<void(WINAPI*)(UINT)>(real_exit())(status);
}

/// Changes a module's table of imported addresses. It goes by address, because some linkers
/// keep no table of names beside it.
void redirect_import(HMODULE module, const void* from, void* to) {
    auto* const image = reinterpret_cast<char*>(module);
    if (!image) return;
    const auto* headers = reinterpret_cast<IMAGE_NT_HEADERS*>(
        image + reinterpret_cast<IMAGE_DOS_HEADER*>(image)->e_lfanew);
    const DWORD imports =
        headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    if (!imports) return;
    // A packed program may have unpacked itself over these tables.
    const auto read = []<class T>(const T* place) {
        T value{};
        ReadProcessMemory(GetCurrentProcess(), place, &value, sizeof value, nullptr);
        return value;
    };
    for (auto* dll = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(image + imports); read(dll).Name;
         ++dll) {
        for (auto* slot = reinterpret_cast<void**>(image + dll->FirstThunk); read(slot); ++slot) {
            // The page may hold code too, which other threads are running.
            DWORD before = 0;
            if (*slot != from || !VirtualProtect(slot, sizeof to, PAGE_EXECUTE_READWRITE, &before))
                continue;
            *slot = to;
            VirtualProtect(slot, sizeof to, before, &before);
        }
    }
}

}  // namespace

void halt_presenters_at_exit() {
    join_exit_handlers();
    auto* const ours = reinterpret_cast<void*>(exit_after_halt);
    // However a program finds ExitProcess, that calls on through one of these.
    for (const wchar_t* module : {L"kernel32.dll", L"kernelbase.dll"})
        redirect_import(GetModuleHandleW(module), real_exit(), ours);
    redirect_import(GetModuleHandleW(nullptr),
                    find_in_system_library(L"kernel32.dll", "ExitProcess"), ours);
}

}  // namespace stereoshim::win32
