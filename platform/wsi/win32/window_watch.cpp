#include "platform/wsi/win32/window_watch.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include "shim/support/immortal.hpp"

namespace stereoshim::win32 {
namespace {

std::atomic<unsigned> changes = 0;
std::atomic<unsigned> exposures = 0;

std::atomic<HWND> pointer_hidden_over = nullptr;

/// The presenter then follows the pointer by itself for some seconds, so once a second is enough.
bool is_news_of_pointer() {
    static std::atomic<DWORD> last_second = 0;
    const DWORD second = GetTickCount() / 1000;
    return last_second.exchange(second) != second;
}

/// The presenter may have seen the new size and drawn before the driver's buffers had it.
bool resizes(LPARAM position) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system passes it so
    return !(reinterpret_cast<const WINDOWPOS*>(position)->flags & SWP_NOSIZE);
}

LRESULT CALLBACK note_message(int code, WPARAM sender, LPARAM data) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system passes the message so
    const auto* sent = reinterpret_cast<CWPRETSTRUCT*>(data);
    const UINT message = code == HC_ACTION ? sent->message : WM_NULL;
    // Not WM_PAINT, which many programs cause for every frame.
    if (message == WM_NCPAINT || (message == WM_WINDOWPOSCHANGED && resizes(sent->lParam)))
        ++exposures;
    const bool is_pointer = message == WM_SETCURSOR && LOWORD(sent->lParam) == HTCLIENT;
    if (is_pointer && sent->hwnd == pointer_hidden_over) SetCursor(nullptr);
    if (message == WM_NCPAINT || message == WM_WINDOWPOSCHANGED || message == WM_DISPLAYCHANGE ||
        message == WM_NCDESTROY || message == WM_ACTIVATE || (is_pointer && is_news_of_pointer())) {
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

void report_exposure() {
    ++exposures;
    SetEvent(news_event());
}

void hide_pointer_over(HWND window, bool hidden) {
    if (hidden || pointer_hidden_over == window) pointer_hidden_over = hidden ? window : nullptr;
}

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
