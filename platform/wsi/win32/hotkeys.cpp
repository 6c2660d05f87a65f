#include "platform/wsi/win32/hotkeys.hpp"

#include "platform/wsi/win32/window_watch.hpp"

namespace stereoshim::win32 {
namespace {

/// A frozen program would not tell us that it has lost the foreground.
void CALLBACK note_new_foreground(HWINEVENTHOOK /*hook*/, DWORD /*event*/, HWND /*window*/,
                                  LONG /*object*/, LONG /*child*/, DWORD /*thread*/,
                                  DWORD /*time*/) {
    SetEvent(news_event());
}

}  // namespace

HotkeyClaim::HotkeyClaim(const Hotkeys& hotkeys)
    : foreground_watch_(SetWinEventHook(EVENT_SYSTEM_FOREGROUND, EVENT_SYSTEM_FOREGROUND, nullptr,
                                        note_new_foreground, 0, 0, WINEVENT_OUTOFCONTEXT)) {
    // This gives the thread its message queue. Without one, a hotkey crashes Wine's server.
    MSG unused;
    PeekMessageW(&unused, nullptr, WM_HOTKEY, WM_HOTKEY, PM_NOREMOVE);
    for (int action = 0; action < std::ssize(hotkeys); ++action) {
        const std::optional<Chord>& chord = hotkeys[action];
        if (!chord) continue;
        const bool repeats = is_step(static_cast<Action>(action));
        RegisterHotKey(nullptr, action,
                       !repeats * MOD_NOREPEAT | chord->ctrl * MOD_CONTROL | chord->alt * MOD_ALT |
                           chord->shift * MOD_SHIFT | chord->super * MOD_WIN,
                       chord->virtual_key);
    }
}

HotkeyClaim::~HotkeyClaim() {
    for (int action = 0; action < std::ssize(Hotkeys()); ++action)
        UnregisterHotKey(nullptr, action);
    UnhookWinEvent(foreground_watch_);
}

}  // namespace stereoshim::win32
