#include "platform/frontend/wgl/stereo_windows.hpp"

#include <utility>

#include "platform/frontend/wgl/pixel_formats.hpp"
#include "platform/frontend/wgl/process_exit.hpp"
#include "platform/wsi/win32/desktop.hpp"
#include "shim/control/controller.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim::win32 {
namespace {

class ClientArea : public Drawable {
public:
    explicit ClientArea(HWND window) : window_(window) {}

    std::optional<Size> size() override {
        const KeepLastError keep;
        RECT area{};
        if (!GetClientRect(window_, &area)) return std::nullopt;
        if (!IsRectEmpty(&area)) last_ = {area.right, area.bottom};  // It is while minimised.
        return last_;
    }

    bool may_have_been_resized(const Rect& /*viewport*/) override {
        const Size before = last_;
        return size() != before;
    }

    [[nodiscard]] bool is_destroyed() const override { return !IsWindow(window_); }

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
        .srgb = attribute(WGL_FRAMEBUFFER_SRGB_CAPABLE_ARB) != 0,
        .floating_point = attribute(WGL_PIXEL_TYPE_ARB) == WGL_TYPE_RGBA_FLOAT_ARB,
    };
}

WindowTraits traits_of(HDC dc) {
    PIXELFORMATDESCRIPTOR described{};
    wgl::DescribePixelFormat(dc, wgl::GetPixelFormat(dc), sizeof described, &described);
    return {.double_buffered = (described.dwFlags & PFD_DOUBLEBUFFER) != 0,
            .has_quad_buffers = (described.dwFlags & PFD_STEREO) != 0,
            .driver_has_quad_buffers = PixelFormats::of(dc).driver_has_stereo(),
            .driver_times_swaps = true};
}

}  // namespace

StereoWindows& StereoWindows::get() {
    static const Immortal<StereoWindows> windows;
    return *windows;
}

void StereoWindows::add(HWND window, int format_number, bool says_so) {
    const std::lock_guard lock(mutex_);
    std::erase_if(windows_, [](const auto& entry) { return !IsWindow(entry.first); });
    windows_[window] = {format_number, says_so, watch(window), {}};
}

int StereoWindows::format_number_of(HWND window) {
    const std::lock_guard lock(mutex_);
    const auto found = windows_.find(window);
    return found == windows_.end() ? 0 : found->second.format_number;
}

std::shared_ptr<StereoDrawable> StereoWindows::find_or_adopt(HDC dc) {
    HWND window = WindowFromDC(dc);
    if (auto known = find(window); known || !format_number_of(window)) return known;
    PixelFormat format = format_of(dc);  // Not under the lock: these call the driver.
    const WindowTraits traits = traits_of(dc);

    const std::lock_guard lock(mutex_);
    if (auto known = find(window)) return known;
    format.stereo = windows_[window].says_so;
    if (!presenter_) {
        presenter_ = control::start_presenter(make_desktop());
        halt_presenters_at_exit();
    }
    const auto id = reinterpret_cast<WindowId>(window);
    auto drawable = make_stereo_window(format, std::make_shared<ClientArea>(window),
                                       presenter_->add(id, traits));
    host_tracker().add_drawable({nullptr, id}, drawable);
    return drawable;
}

std::shared_ptr<void> StereoWindows::make_way_into(HWND window) {
    std::unique_lock lock(mutex_);
    const auto found = windows_.find(window);
    RECT area{};
    if (found == windows_.end() || !GetClientRect(window, &area)) return nullptr;
    const Size size{area.right, area.bottom};
    if (std::exchange(found->second.entered_at, size) == size) return nullptr;
    lock.unlock();
    return find(window) ? presenter_->pause() : nullptr;
}

}  // namespace stereoshim::win32
