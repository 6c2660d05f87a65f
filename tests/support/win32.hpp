#pragma once

#include <vector>

#include "platform/os/win32/system.hpp"
#include "tests/support/test_window.hpp"

#include <GL/wglext.h>

namespace stereoshim::test {

/// Taken before the system's DLL of the same name has been loaded.
inline HMODULE proxy = GetModuleHandleW(L"opengl32.dll");

struct TestWindow::Native {
    WindowSpec spec;
    HWND window = nullptr;
    HDC dc = nullptr;
    HGLRC context = nullptr;
};

/// Its class has no DC of its own, so each GetDC may give another.
HWND create_window(const Rect& area = {0, 0, 64, 64}, HWND parent = nullptr);
void handle_messages();

PIXELFORMATDESCRIPTOR wanted_format(DWORD flags);
PIXELFORMATDESCRIPTOR describe(HDC dc, int format);

/// By WGL_ARB_pixel_format. `attributes` need no 0 at their end.
std::vector<int> choose_formats(HDC dc, std::vector<int> attributes);

Picture capture(HWND window);

}  // namespace stereoshim::test
