#include "platform/wsi/win32/overlay.hpp"

#include "platform/wsi/win32/system_gl.hpp"
#include "platform/wsi/win32/window_dc.hpp"
#include "platform/wsi/win32/window_surface.hpp"

namespace stereoshim::win32 {
namespace {

LRESULT CALLBACK answer_for_overlay(HWND window, UINT message, WPARAM word, LPARAM data) {
    if (message == WM_PAINT) report_exposure();
    if (message == WM_CLOSE) return 0;
    return DefWindowProcW(window, message, word, data);
}

using OwnedWindow = std::unique_ptr<std::remove_pointer_t<HWND>, decltype(&DestroyWindow)>;

class Overlay : public WindowSurface, public OwnSurface {
public:
    explicit Overlay(OwnedWindow window) : WindowSurface(window.get()), owned_(std::move(window)) {}

    void reveal() override { ShowWindow(handle(), SW_SHOWNOACTIVATE); }
    void resize(Size size) override {
        SetWindowPos(handle(), nullptr, 0, 0, size.width, size.height,
                     SWP_NOMOVE | SWP_NOZORDER | SWP_NOACTIVATE);
    }

private:
    OwnedWindow owned_;
};

bool give_format(HWND window, bool stereo) {
    const DWORD flags =
        PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER | (stereo ? PFD_STEREO : 0);
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof format;
    format.nVersion = 1;
    format.dwFlags = flags;
    format.cColorBits = 24;
    const WindowDc dc(window);
    const int number = ChoosePixelFormat(dc.get(), &format);
    return wgl::DescribePixelFormat(dc.get(), number, sizeof format, &format) &&
           (format.dwFlags & flags) == flags && SetPixelFormat(dc.get(), number, &format);
}

}  // namespace

std::unique_ptr<OwnSurface> open_overlay(const Rect& area, bool stereo) {
    WNDCLASSW kind{};
    kind.lpfnWndProc = answer_for_overlay;
    kind.lpszClassName = L"stereoshim";
    RegisterClassW(&kind);
    // Only a layered window lets clicks through to another thread's.
    constexpr DWORD style =
        WS_EX_TOPMOST | WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW | WS_EX_LAYERED | WS_EX_TRANSPARENT;
    HWND window =
        CreateWindowExW(style, kind.lpszClassName, L"stereoshim", WS_POPUP, area.x, area.y,
                        area.width, area.height, nullptr, nullptr, nullptr, nullptr);
    OwnedWindow created(window, DestroyWindow);
    if (!window || !give_format(window, stereo)) return nullptr;
    SetLayeredWindowAttributes(window, 0, 255, LWA_ALPHA);
    return std::make_unique<Overlay>(std::move(created));
}

}  // namespace stereoshim::win32
