#include <stdexcept>

#include "platform/card/window.hpp"

namespace stereoshim::card {
namespace {

int key_of(WPARAM code) {
    switch (code) {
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

class WindowsStereoWindow : public StereoWindow {
public:
    WindowsStereoWindow(const std::string& title, Size size) {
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

    std::optional<int> await_event() override {
        for (MSG message; GetMessageA(&message, nullptr, 0, 0) > 0;) {
            DispatchMessageA(&message);
            if (message.message == WM_PAINT) return no_key;
            if (message.message != WM_KEYDOWN) continue;
            if (message.wParam == VK_ESCAPE) break;
            return key_of(message.wParam);
        }
        return std::nullopt;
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
};

}  // namespace

std::unique_ptr<StereoWindow> open_window(const std::string& title, Size size) {
    return std::make_unique<WindowsStereoWindow>(title, size);
}

}  // namespace stereoshim::card
