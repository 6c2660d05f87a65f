#include "platform/win32/registry.hpp"

#include <utility>

#include "platform/win32/desktop/desktop.hpp"
#include "platform/win32/process_exit.hpp"
#include "shim/control/controller.hpp"
#include "shim/outputs/presented_window.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim::win32 {
namespace {

WindowId id_of(HWND window) { return reinterpret_cast<WindowId>(window); }

class ClientArea : public PresentedWindow {
public:
    ClientArea(HWND window, const std::shared_ptr<Presenter>& presenter)
        : PresentedWindow(id_of(window), presenter), window_(window) {}

    std::optional<Size> size() override {
        const KeepLastError keep;
        RECT area{};
        if (!GetClientRect(window_, &area)) return std::nullopt;
        if (!IsRectEmpty(&area)) last_ = {area.right, area.bottom};  // It is while minimised.
        return last_;
    }

private:
    HWND window_;
    Size last_{1, 1};
};

/// The current context is on this DC.
PixelFormat format_of(HDC dc) {
    const int number = wgl::GetPixelFormat(dc);
    PIXELFORMATDESCRIPTOR described{};
    wgl::DescribePixelFormat(dc, number, sizeof described, &described);

    static constinit gl::Function<BOOL(HDC, int, int, UINT, const int*, int*)> get(
        "wglGetPixelFormatAttribivARB");
    const auto attribute = [&](int name) {
        int value = 0;
        return get(dc, number, 0, 1, &name, &value) ? value : 0;
    };
    return {
        .red = described.cRedBits,
        .alpha = described.cAlphaBits,
        .depth = described.cDepthBits,
        .stencil = described.cStencilBits,
        .accumulation = described.cAccumRedBits,
        .aux_buffers = described.cAuxBuffers,
        .samples = attribute(WGL_SAMPLE_BUFFERS_ARB) ? attribute(WGL_SAMPLES_ARB) : 0,
        .double_buffered = (described.dwFlags & PFD_DOUBLEBUFFER) != 0,
        .floating_point = attribute(WGL_PIXEL_TYPE_ARB) == WGL_TYPE_RGBA_FLOAT_ARB,
    };
}

}  // namespace

Registry& Registry::get() {
    static const Immortal<Registry> registry;
    return *registry;
}

void Registry::set_context(HGLRC handle, std::shared_ptr<WglContext> context) {
    const std::lock_guard lock(mutex_);
    contexts_.erase(handle);
    if (context) contexts_[handle] = std::move(context);
}

std::shared_ptr<WglContext> Registry::find_context(HGLRC handle) {
    const std::lock_guard lock(mutex_);
    const auto found = contexts_.find(handle);
    return found == contexts_.end() ? nullptr : found->second;
}

void Registry::add_stereo_window(HWND window, int format_number, bool says_so) {
    const std::lock_guard lock(mutex_);
    drop_destroyed_windows();
    windows_[window].format_number = format_number;
    windows_[window].says_so = says_so;
    windows_[window].watch = watch(window);
}

int Registry::stereo_format_of(HWND window) {
    const std::lock_guard lock(mutex_);
    const auto found = windows_.find(window);
    return found == windows_.end() ? 0 : found->second.format_number;
}

std::shared_ptr<StandIn> Registry::find_stand_in(HWND window) {
    const std::lock_guard lock(mutex_);
    drop_destroyed_windows();
    const auto found = windows_.find(window);
    return found == windows_.end() ? nullptr : found->second.stand_in;
}

std::shared_ptr<StandIn> Registry::stand_in_for(HDC dc) {
    HWND window = WindowFromDC(dc);
    if (auto known = find_stand_in(window); known || !stereo_format_of(window)) return known;
    PixelFormat format = format_of(dc);  // Not under the lock: it calls the driver.

    const std::lock_guard lock(mutex_);
    std::shared_ptr<StandIn>& stand_in = windows_[window].stand_in;
    if (stand_in) return stand_in;
    format.stereo = windows_[window].says_so;
    if (!presenter_) {
        presenter_ = control::start_presenter(make_desktop());
        halt_at_exit(*presenter_);
    }
    presenter_->add(id_of(window));
    stand_in = std::make_shared<StandIn>(format, std::make_shared<ClientArea>(window, presenter_));
    return stand_in;
}

std::shared_ptr<void> Registry::make_way_into(HWND window) {
    std::unique_lock lock(mutex_);
    const auto found = windows_.find(window);
    RECT area{};
    if (found == windows_.end() || !GetClientRect(window, &area)) return nullptr;
    const Size size{area.right, area.bottom};
    if (std::exchange(found->second.entered_at, size) == size || !found->second.stand_in)
        return nullptr;
    lock.unlock();
    return presenter_->pause();
}

void Registry::withdraw_from(const std::shared_ptr<ShareGroup>& group) {
    const std::lock_guard lock(mutex_);
    if (presenter_)
        presenter_->withdraw_from([group](const ShareGroup& each) { return &each == group.get(); });
}

void Registry::drop_destroyed_windows() {
    std::erase_if(windows_, [this](const auto& entry) {
        if (IsWindow(entry.first)) return false;
        if (entry.second.stand_in) presenter_->remove(id_of(entry.first));
        return true;
    });
}

}  // namespace stereoshim::win32
