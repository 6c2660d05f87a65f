#include "platform/win32/desktop/window_surface.hpp"

#include <stdexcept>
#include <utility>

#include "platform/win32/desktop/monitors.hpp"
#include "platform/win32/desktop/refreshes.hpp"

namespace stereoshim::win32 {

Surface::Change WindowSurface::take_change() {
    if (!IsWindow(window_)) return Change::destroyed;
    const WindowNews before = std::exchange(news_, window_news());
    if (news_.exposures != before.exposures) return Change::exposed;
    return news_.changes != before.changes ? Change::moved : Change::none;
}

std::optional<Placement> WindowSurface::placement() { return placement_of(window_); }

void WindowSurface::join(Anchor& anchor) {
    leave();
    context_ = static_cast<HiddenContext&>(anchor).create_sibling(dc_.get());
    if (!context_ && IsWindow(window_)) {
        throw std::runtime_error("the driver gave no context that shares with the program's");
    }
}

bool WindowSurface::make_current() {
    return context_ &&
           (wgl::GetCurrentContext() == context_ || wgl::MakeCurrent(dc_.get(), context_));
}

void WindowSurface::swap(std::optional<int> interval) {
    if (std::exchange(swap_interval_, interval) != interval)
        wgl::SwapIntervalEXT(interval.value_or(1));
    if (!(format().dwFlags & PFD_DOUBLEBUFFER)) return gl::Finish();
    wgl::SwapBuffers(dc_.get());
}

std::unique_ptr<RefreshSource> WindowSurface::watch_refreshes() {
    return watch_monitor_of(window_);
}

const PIXELFORMATDESCRIPTOR& WindowSurface::format() {
    if (!format_.nSize)
        wgl::DescribePixelFormat(dc_.get(), wgl::GetPixelFormat(dc_.get()), sizeof format_,
                                 &format_);
    return format_;
}

void WindowSurface::leave() {
    if (!context_) return;
    if (wgl::GetCurrentContext() == context_) wgl::MakeCurrent(nullptr, nullptr);
    wgl::delete_context(std::exchange(context_, nullptr));
    swap_interval_.reset();
}

}  // namespace stereoshim::win32
