#include "platform/win32/process_exit.hpp"

#include <string_view>
#include <utility>

#include "platform/win32/system.hpp"
#include "shim/control/keeping.hpp"

namespace stereoshim::win32 {
namespace {

Presenter* presenter_to_halt = nullptr;

void before_exit() noexcept {
    static bool has_run = false;
    if (std::exchange(has_run, true)) return;
    control::await_background_writes();
    presenter_to_halt->halt();
}

}  // namespace

void halt_at_exit(Presenter& presenter) {
    presenter_to_halt = &presenter;
    // We cannot tell which of these is the program's, and our own atexit is this DLL's.
    for (const char* name : {"ucrtbase", "msvcrt", "msvcr70", "msvcr71", "msvcr80", "msvcr90",
                             "msvcr100", "msvcr110", "msvcr120"}) {
        HMODULE library = GetModuleHandleA(name);
        if (!library) continue;
        const char* atexit = name == std::string_view("ucrtbase") ? "_crt_atexit" : "atexit";
        if (auto* add = reinterpret_cast<void*>(GetProcAddress(library, atexit)))
            reinterpret_cast<int (*)(void (*)())>(add)(before_exit);
    }
}

}  // namespace stereoshim::win32
