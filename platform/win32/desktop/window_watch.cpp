#include "platform/win32/desktop/window_watch.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include "shim/support/immortal.hpp"

namespace stereoshim::win32 {
namespace {

std::atomic<unsigned> changes = 0;
std::atomic<unsigned> exposures = 0;

LRESULT CALLBACK note_message(int code, WPARAM sender, LPARAM data) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system passes the message so
    const auto* sent = reinterpret_cast<CWPRETSTRUCT*>(data);
    const UINT message = code == HC_ACTION ? sent->message : WM_NULL;
    // Not WM_PAINT, which many programs cause for every frame.
    if (message == WM_NCPAINT) ++exposures;
    if (message == WM_NCPAINT || message == WM_WINDOWPOSCHANGED || message == WM_DISPLAYCHANGE ||
        message == WM_NCDESTROY) {
        ++changes;
        SetEvent(news_event());
    }
    return CallNextHookEx(nullptr, code, sender, data);
}

/// One for each thread, however many windows it has.
Watch::value_type hook_for(DWORD thread) {
    static const Immortal<std::mutex> mutex;
    static const Immortal<std::map<DWORD, Watch::value_type::weak_type>> hooks;
    const std::lock_guard lock(*mutex);
    std::erase_if(*hooks, [](const auto& entry) { return entry.second.expired(); });
    auto hook = (*hooks)[thread].lock();
    if (!hook) {
        hook.reset(SetWindowsHookExW(WH_CALLWNDPROCRET, note_message, nullptr, thread),
                   UnhookWindowsHookEx);
    }
    (*hooks)[thread] = hook;
    return hook;
}

}  // namespace

WindowNews window_news() { return {changes, exposures}; }

HANDLE news_event() {
    static HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    return event;
}

Watch watch(HWND window) {
    Watch hooks;
    for (; window; window = GetAncestor(window, GA_PARENT)) {
        DWORD process = 0;
        const DWORD thread = GetWindowThreadProcessId(window, &process);
        if (process == GetCurrentProcessId()) hooks.push_back(hook_for(thread));
    }
    return hooks;
}

}  // namespace stereoshim::win32
