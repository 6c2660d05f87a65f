#include "platform/win32/desktop/desktop.hpp"

#include <stdexcept>
#include <utility>

#include "platform/win32/desktop/monitors.hpp"
#include "platform/win32/desktop/window_watch.hpp"
#include "platform/win32/hidden_context.hpp"

namespace stereoshim::win32 {
namespace {

class WindowSurface : public Surface {
public:
    explicit WindowSurface(HWND window) : window_(window), dc_(window) {}
    WindowSurface(const WindowSurface&) = delete;
    WindowSurface& operator=(const WindowSurface&) = delete;
    ~WindowSurface() override { delete_context(); }

    Change take_change() override {
        if (!IsWindow(window_)) return Change::destroyed;
        const WindowNews before = std::exchange(news_, window_news());
        if (news_.exposures != before.exposures) return Change::exposed;
        return news_.changes != before.changes ? Change::moved : Change::none;
    }

    std::optional<Placement> placement() override { return placement_of(window_); }

    void join(Anchor& anchor) override {
        delete_context();
        PIXELFORMATDESCRIPTOR format{};
        wgl::DescribePixelFormat(dc_.get(), wgl::GetPixelFormat(dc_.get()), sizeof format, &format);
        double_buffered_ = format.dwFlags & PFD_DOUBLEBUFFER;
        context_ = static_cast<HiddenContext&>(anchor).create_sibling(dc_.get());
        if (!context_) {
            throw std::runtime_error("the driver gave no context that shares with the program's");
        }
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
    WindowNews news_;
    HGLRC context_ = nullptr;
    bool double_buffered_ = false;
    std::optional<int> swap_interval_;
};

class WindowsDesktop : public Desktop {
public:
    std::unique_ptr<Surface> open(WindowId id) override {
        // Every WGL call on this thread is ours or the driver's.
        if (!reentry_) reentry_.emplace();
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it was one
        return std::make_unique<WindowSurface>(reinterpret_cast<HWND>(id));
    }

    void wait() override {
        // Drivers make windows on the threads that use them, and those need their messages.
        HANDLE event = news_event();
        MsgWaitForMultipleObjects(1, &event, FALSE, INFINITE, QS_ALLINPUT);
        for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) {
            DispatchMessageW(&message);
        }
    }

    void wake() override { SetEvent(news_event()); }
    void disconnect() override { reentry_.reset(); }

private:
    std::optional<hooks::Reentry> reentry_;
};

}  // namespace

std::unique_ptr<Desktop> make_desktop() { return std::make_unique<WindowsDesktop>(); }

}  // namespace stereoshim::win32
