// Shows a red left eye and a green right eye, then prints the colour on the screen and its own
// command line. Its status is 42. With the argument `abruptly`, it ends without its C library,
// and with `unseen` without its imports too.

#include "platform/os/win32/system.hpp"

#include <GL/gl.h>

#include <cstdio>
#include <string_view>

int main(int argc, char** argv) {
    HWND window = CreateWindowW(L"STATIC", L"", WS_POPUP | WS_VISIBLE, 0, 0, 32, 32, nullptr,
                                nullptr, nullptr, nullptr);
    HDC dc = GetDC(window);
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof format;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER | PFD_STEREO;
    format.cColorBits = 24;
    SetPixelFormat(dc, ChoosePixelFormat(dc, &format), &format);
    for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
    wglMakeCurrent(dc, wglCreateContext(dc));
    for (const GLenum eye : {GL_BACK_LEFT, GL_BACK_RIGHT}) {
        glDrawBuffer(eye);
        glClearColor(eye == GL_BACK_LEFT ? 1 : 0, eye == GL_BACK_RIGHT ? 1 : 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if (glGetError() != GL_NO_ERROR) return std::printf("mono");
    SwapBuffers(dc);
    glFinish();
    const COLORREF color = GetPixel(GetDC(nullptr), 5, 4);
    std::printf("%s %s",
                color == RGB(255, 0, 0)   ? "left"
                : color == RGB(0, 255, 0) ? "right"
                                          : "neither",
                stereoshim::win32::utf8(GetCommandLineW()).c_str());
    if (argc == 2 && argv[1] == std::string_view("abruptly")) ExitProcess(42);
    if (argc == 2 && argv[1] == std::string_view("unseen")) {
        void* exit = stereoshim::win32::find_in_system_library(L"kernel32.dll", "ExitProcess");
        reinterpret_cast<decltype(&ExitProcess)>(exit)(42);
    }
    return 42;
}
