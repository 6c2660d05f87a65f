#include "platform/wsi/win32/desktop.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "platform/wsi/win32/hotkeys.hpp"
#include "platform/wsi/win32/monitors.hpp"
#include "platform/wsi/win32/overlay.hpp"
#include "platform/wsi/win32/system_gl.hpp"
#include "platform/wsi/win32/window_surface.hpp"

namespace stereoshim::win32 {
namespace {

FoundFunction in_dwmapi(const char* name) { return {find_in_system_library(L"dwmapi.dll", name)}; }

class WindowOfProgram : public WindowSurface, public ProgramWindow {
public:
    /// It is in `all` for as long as it exists.
    WindowOfProgram(HWND window, std::multiset<HWND>& all)
        : WindowSurface(window), all_(all), entry_(all.insert(window)) {}
    ~WindowOfProgram() override { all_.erase(entry_); }

    std::optional<Placement> placement() override { return placement_of(handle()); }

    std::unique_ptr<OwnSurface> open_overlay(const Rect& area, OwnSurface::Kind kind) override {
        if (kind == OwnSurface::Kind::pixels) return nullptr;
        return win32::open_overlay(area, kind == OwnSurface::Kind::quad_buffers);
    }

    std::vector<Monitor> monitors() override { return list_monitors(); }

    DesktopKind desktop_kind() override {
        static constinit LazyFunction<HRESULT(BOOL*), in_dwmapi> ask("DwmIsCompositionEnabled");
        BOOL enabled = FALSE;
        ask(&enabled);
        return {.is_composited = enabled != FALSE,
                .composites_overlays = true,
                .is_remote = GetSystemMetrics(SM_REMOTESESSION) != 0};
    }

    PointerState pointer() override {
        POINT place{};
        const bool is_known = GetCursorPos(&place);
        return {{place.x, place.y},
                is_known &&
                    GetAncestor(WindowFromPoint(place), GA_ROOT) == GetAncestor(handle(), GA_ROOT)};
    }

    void hide_pointer(bool hidden) override { hide_pointer_over(handle(), hidden); }
    void request_repaint() override { InvalidateRect(handle(), nullptr, FALSE); }

private:
    std::multiset<HWND>& all_;
    std::multiset<HWND>::iterator entry_;
};

class WindowsDesktop : public Desktop {
public:
    std::unique_ptr<ProgramWindow> open(WindowId id) override {
        // Every WGL call on this thread is ours or the driver's.
        if (!reentry_) reentry_.emplace();
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it was one
        return std::make_unique<WindowOfProgram>(reinterpret_cast<HWND>(id), windows_);
    }

    void wait(Deadline deadline) override {
        follow_foreground();
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(
            std::max(deadline.value_or(Instant()) - Clock::now(), {}));
        // Drivers make windows on the threads that use them, and those need their messages too.
        HANDLE event = news_event();
        MsgWaitForMultipleObjectsEx(1, &event,
                                    deadline ? static_cast<DWORD>(left.count()) : INFINITE,
                                    QS_ALLINPUT, MWMO_INPUTAVAILABLE);
        for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) {
            if (message.message == WM_HOTKEY)
                actions_.push_back(static_cast<Action>(message.wParam));
            DispatchMessageW(&message);
        }
    }

    bool wake() override { return SetEvent(news_event()); }

    std::uint64_t count_changes() override { return window_news().changes; }
    /// Each window looks at the news by itself.
    std::uint64_t dispatch_changes() override { return count_changes(); }

    void set_hotkeys(const Hotkeys& hotkeys) override {
        hotkeys_ = hotkeys;
        claim_.reset();
    }

    std::vector<Action> take_actions() override { return std::exchange(actions_, {}); }

    void disconnect() override {
        claim_.reset();
        reentry_.reset();
    }

private:
    void follow_foreground() {
        HWND foreground = GetForegroundWindow();
        const auto is_in_front = [&](HWND window) {
            return GetAncestor(window, GA_ROOT) == foreground;
        };
        if (!foreground || std::ranges::none_of(windows_, is_in_front)) {
            claim_.reset();
        } else if (!claim_) {
            claim_.emplace(hotkeys_);
        }
    }

    std::optional<hooks::Reentry> reentry_;
    std::multiset<HWND> windows_;
    Hotkeys hotkeys_;
    std::optional<HotkeyClaim> claim_;
    std::vector<Action> actions_;
};

}  // namespace

std::unique_ptr<Desktop> make_desktop() { return std::make_unique<WindowsDesktop>(); }

}  // namespace stereoshim::win32
