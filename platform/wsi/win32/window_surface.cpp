#include "platform/wsi/win32/window_surface.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

#include "platform/wsi/win32/refreshes.hpp"
#include "platform/wsi/win32/system_gl.hpp"
#include "platform/wsi/win32/window_dc.hpp"
#include "shim/gl/capabilities.hpp"

namespace stereoshim::win32 {
namespace {

class WglOutput : public GlOutput {
public:
    explicit WglOutput(HWND window)
        : window_(window), dc_(window), context_(wgl::CreateContext(dc_.get())) {
        if (!context_ && !IsWindow(window)) throw SurfaceGone();
        if (!context_) throw std::runtime_error("the driver gave us no context of our own");
        wgl::DescribePixelFormat(dc_.get(), wgl::GetPixelFormat(dc_.get()), sizeof format_,
                                 &format_);
    }
    WglOutput(const WglOutput&) = delete;
    WglOutput& operator=(const WglOutput&) = delete;
    ~WglOutput() override {
        if (wgl::GetCurrentContext() == context_) wgl::MakeCurrent(nullptr, nullptr);
        wgl::delete_context(context_);
    }

    bool make_current() override {
        if (!IsWindow(window_)) return false;
        if (wgl::GetCurrentContext() != context_ && !wgl::MakeCurrent(dc_.get(), context_))
            return false;
        if (!is_software_) is_software_ = gl::Capabilities::of_current_context().software;
        return true;
    }

    [[nodiscard]] bool is_double_buffered() const override {
        return format_.dwFlags & PFD_DOUBLEBUFFER;
    }
    [[nodiscard]] bool waits_for_refresh() const override { return is_software_ == false; }

    void swap(std::optional<int> interval) override {
        if (std::exchange(swap_interval_, interval) != interval)
            wgl::SwapIntervalEXT(interval.value_or(1));
        if (!is_double_buffered()) return gl::Finish();
        wgl::SwapBuffers(dc_.get());
    }

private:
    HWND window_;
    WindowDc dc_;
    HGLRC context_;
    PIXELFORMATDESCRIPTOR format_{};
    std::optional<bool> is_software_;
    std::optional<int> swap_interval_;
};

}  // namespace

Surface::Change WindowSurface::take_change() {
    POINT origin{};
    if (!ClientToScreen(window_, &origin)) return Change::destroyed;
    // No message tells us when a parent in another process moves.
    const bool has_moved =
        std::exchange(origin_, {origin.x, origin.y}) != Point{origin.x, origin.y};
    const WindowNews before = std::exchange(news_, window_news());
    if (news_.exposures != before.exposures) return Change::exposed;
    return has_moved || news_.changes != before.changes ? Change::moved : Change::none;
}

std::unique_ptr<GlOutput> WindowSurface::open_gl_output() {
    return std::make_unique<WglOutput>(window_);
}

std::unique_ptr<RefreshSource> WindowSurface::watch_refreshes(GlOutput* /*gl*/) {
    return watch_monitor_of(window_);
}

}  // namespace stereoshim::win32
