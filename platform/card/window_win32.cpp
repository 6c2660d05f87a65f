#include <stdexcept>

#include "platform/card/window.hpp"

namespace stereoshim::card {
namespace {

int key_of(WPARAM code) {
    switch (code) {
        case VK_SPACE: return ' ';
        case VK_LEFT: return arrow_left;
        case VK_RIGHT: return arrow_right;
        case VK_UP: return arrow_up;
        case VK_DOWN: return arrow_down;
        default: return code >= 'A' && code <= 'Z' ? static_cast<int>(code) - 'A' + 'a' : no_key;
    }
}

LRESULT CALLBACK answer(HWND window, UINT message, WPARAM word, LPARAM data) {
    if (message != WM_CLOSE) return DefWindowProcA(window, message, word, data);
    PostQuitMessage(0);
    return 0;
}

class WindowsGlWindow : public GlWindow {
public:
    WindowsGlWindow(const std::string& title, Size size) {
        SetProcessDPIAware();  // Or Windows would stretch the rows of an interlaced output.
        WNDCLASSA kind{};
        kind.style = CS_OWNDC | CS_HREDRAW | CS_VREDRAW;
        kind.lpfnWndProc = answer;
        kind.hCursor = LoadCursor(nullptr, IDC_ARROW);
        kind.lpszClassName = "card";
        RegisterClassA(&kind);
        RECT frame{0, 0, size.width, size.height};
        AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
        window_ = CreateWindowA(kind.lpszClassName, title.c_str(), WS_OVERLAPPEDWINDOW, 0, 0,
                                frame.right - frame.left, frame.bottom - frame.top, nullptr,
                                nullptr, nullptr, nullptr);
        dc_ = GetDC(window_);

        PIXELFORMATDESCRIPTOR format{};
        format.nSize = sizeof format;
        format.nVersion = 1;
        format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER | PFD_STEREO;
        format.cColorBits = 24;
        const int number = ChoosePixelFormat(dc_, &format);
        DescribePixelFormat(dc_, number, sizeof format, &format);
        if (!(format.dwFlags & PFD_STEREO) || !SetPixelFormat(dc_, number, &format) ||
            !wglMakeCurrent(dc_, wglCreateContext(dc_))) {
            throw std::runtime_error("the driver has no stereo format");
        }
        ShowWindow(window_, SW_SHOW);
    }

    std::optional<Event> await_event() override {
        for (MSG message; GetMessageA(&message, nullptr, 0, 0) > 0;) {
            DispatchMessageA(&message);
            const UINT kind = message.message;
            if (kind == WM_KEYDOWN && message.wParam == VK_ESCAPE) break;
            const bool is_mouse =
                kind == WM_MOUSEMOVE || kind == WM_LBUTTONDOWN || kind == WM_LBUTTONUP;
            if (is_mouse) {
                const POINTS place = MAKEPOINTS(message.lParam);
                last_.pointer = {place.x, place.y};
                last_.button_is_down = message.wParam & MK_LBUTTON;
            }
            last_.key = kind == WM_KEYDOWN ? key_of(message.wParam) : no_key;
            last_.is_only_motion = kind == WM_MOUSEMOVE;
            if (is_mouse || kind == WM_KEYDOWN || kind == WM_PAINT) return last_;
        }
        return std::nullopt;
    }

    void set_title(const std::string& title) override {
        SetWindowTextW(window_, win32::wide(title).c_str());
    }

    void fill_monitor(bool fills) override {
        MONITORINFO monitor{};
        monitor.cbSize = sizeof monitor;
        GetMonitorInfoA(MonitorFromWindow(window_, MONITOR_DEFAULTTONEAREST), &monitor);
        if (fills) GetWindowRect(window_, &usual_frame_);
        const auto [left, top, right, bottom] = fills ? monitor.rcMonitor : usual_frame_;
        SetWindowLongA(window_, GWL_STYLE, WS_VISIBLE | (fills ? WS_POPUP : WS_OVERLAPPEDWINDOW));
        SetWindowPos(window_, HWND_TOP, left, top, right - left, bottom - top, SWP_FRAMECHANGED);
    }

    Size size() override {
        RECT area{};
        GetClientRect(window_, &area);
        return {area.right, area.bottom};
    }

    void swap() override { SwapBuffers(dc_); }

    std::optional<unsigned> read_screen(Point in_window) override {
        POINT place{in_window.x, in_window.y};
        ClientToScreen(window_, &place);
        HDC screen = GetDC(nullptr);
        const COLORREF color = GetPixel(screen, place.x, place.y);
        ReleaseDC(nullptr, screen);
        if (color == CLR_INVALID) return std::nullopt;
        return GetRValue(color) << 16 | GetGValue(color) << 8 | GetBValue(color);
    }

private:
    HWND window_ = nullptr;
    HDC dc_ = nullptr;
    RECT usual_frame_{};
    Event last_;
};

}  // namespace

/// Only the dialog has one eye, and here the launcher shows that itself.
std::unique_ptr<GlWindow> open_window(const std::string& title, Size size, Eyes /*eyes*/) {
    return std::make_unique<WindowsGlWindow>(title, size);
}

}  // namespace stereoshim::card
