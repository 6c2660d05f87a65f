#include "platform/win32/desktop.hpp"

#include <atomic>
#include <map>
#include <stdexcept>
#include <utility>

#include "platform/win32/hidden_context.hpp"
#include "platform/win32/monitors.hpp"

namespace stereoshim::win32 {
namespace {

// A hook procedure gets no argument of ours.
HANDLE wake_event = nullptr;
std::atomic<unsigned> window_changes = 0;

/// Runs on the program's threads, after its window procedures. It changes nothing that they see.
LRESULT CALLBACK note_message(int code, WPARAM sender, LPARAM data) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system passes the message so
    const UINT message =
        code == HC_ACTION ? reinterpret_cast<CWPRETSTRUCT*>(data)->message : WM_NULL;
    if (message == WM_WINDOWPOSCHANGED || message == WM_DISPLAYCHANGE || message == WM_NCDESTROY) {
        ++window_changes;
        SetEvent(wake_event);
    }
    return CallNextHookEx(nullptr, code, sender, data);
}

/// Watches the messages of one of the program's threads.
using Watch = std::shared_ptr<std::remove_pointer_t<HHOOK>>;

class WindowSurface : public Surface {
public:
    WindowSurface(HWND window, std::vector<Watch> watches)
        : window_(window), dc_(window), watches_(std::move(watches)) {}
    WindowSurface(const WindowSurface&) = delete;
    WindowSurface& operator=(const WindowSurface&) = delete;
    ~WindowSurface() override { delete_context(); }

    Change take_change() override {
        if (!IsWindow(window_)) return Change::destroyed;
        const unsigned now = window_changes;
        return std::exchange(changes_seen_, now) == now ? Change::none : Change::moved;
    }

    std::optional<Placement> placement() override { return placement_of(window_); }

    void join(Anchor& anchor) override {
        delete_context();
        PIXELFORMATDESCRIPTOR format{};
        wgl::DescribePixelFormat(dc_.get(), wgl::GetPixelFormat(dc_.get()), sizeof format, &format);
        double_buffered_ = format.dwFlags & PFD_DOUBLEBUFFER;
        context_ = static_cast<HiddenContext&>(anchor).create_sibling(dc_.get());
        if (!context_)
            throw std::runtime_error("the driver gave no context that shares with the program's");
    }

    bool make_current() override {
        return context_ &&
               (wgl::GetCurrentContext() == context_ || wgl::MakeCurrent(dc_.get(), context_));
    }

    void swap(std::optional<int> interval) override {
        if (interval && interval != swap_interval_) wgl::SwapIntervalEXT(*interval);
        swap_interval_ = interval;
        if (!double_buffered_) return gl::Finish();
        wgl::SwapBuffers(dc_.get());
    }

private:
    void delete_context() {
        if (!context_) return;
        if (wgl::GetCurrentContext() == context_) wgl::MakeCurrent(nullptr, nullptr);
        wgl::delete_context(std::exchange(context_, nullptr));
        swap_interval_.reset();
    }

    HWND window_;
    WindowDc dc_;
    std::vector<Watch> watches_;
    unsigned changes_seen_ = 0;
    HGLRC context_ = nullptr;
    bool double_buffered_ = false;
    std::optional<int> swap_interval_;
};

class WindowsDesktop : public Desktop {
public:
    WindowsDesktop() { wake_event = CreateEventW(nullptr, FALSE, FALSE, nullptr); }

    std::unique_ptr<Surface> open(WindowId id) override {
        if (!reentry_)
            reentry_.emplace();  // Every WGL call on this thread is ours or the driver's.
        auto* window = reinterpret_cast<HWND>(id);  // NOLINT(performance-no-int-to-ptr)
        std::vector<Watch> watches;
        for (HWND each = window; each; each = GetAncestor(each, GA_PARENT)) {
            DWORD process = 0;
            const DWORD thread = GetWindowThreadProcessId(each, &process);
            if (process == GetCurrentProcessId()) watches.push_back(watch(thread));
        }
        return std::make_unique<WindowSurface>(window, std::move(watches));
    }

    void wait() override {
        // Drivers make windows on the threads that use them, and those need their messages.
        MsgWaitForMultipleObjects(1, &wake_event, FALSE, INFINITE, QS_ALLINPUT);
        for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);)
            DispatchMessageW(&message);
    }

    void wake() override { SetEvent(wake_event); }
    void disconnect() override { reentry_.reset(); }

private:
    Watch watch(DWORD thread) {
        std::erase_if(watches_, [](const auto& entry) { return entry.second.expired(); });
        Watch watch = watches_[thread].lock();
        if (!watch)
            watch = Watch(SetWindowsHookExW(WH_CALLWNDPROCRET, note_message, nullptr, thread),
                          UnhookWindowsHookEx);
        watches_[thread] = watch;
        return watch;
    }

    std::optional<hooks::Reentry> reentry_;
    std::map<DWORD, Watch::weak_type> watches_;
};

}  // namespace

std::unique_ptr<Desktop> make_desktop() { return std::make_unique<WindowsDesktop>(); }

}  // namespace stereoshim::win32
