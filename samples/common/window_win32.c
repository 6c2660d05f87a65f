#include "window.h"

#include <stdio.h>
#include <stdlib.h>
#include <windowsx.h>

static HWND window;
static int double_buffered;
static WindowHandlers current;

static int key_of(WPARAM code) {
    switch (code) {
        case VK_LEFT: return ARROW_LEFT;
        case VK_RIGHT: return ARROW_RIGHT;
        case VK_UP: return ARROW_UP;
        case VK_DOWN: return ARROW_DOWN;
        default: return code >= 'A' && code <= 'Z' ? (int)code - 'A' + 'a' : (int)code;
    }
}

static void redraw(void) {
    RECT area;
    GetClientRect(window, &area);
    ValidateRect(window, NULL);
    if (IsRectEmpty(&area)) return;
    current.draw(area.right, area.bottom);
    if (double_buffered) {
        SwapBuffers(wglGetCurrentDC());
    } else {
        glFlush();
    }
}

static LRESULT CALLBACK handle(HWND target, UINT message, WPARAM w, LPARAM l) {
    static POINT pointer;
    switch (message) {
        case WM_PAINT: redraw(); return 0;
        case WM_CLOSE: PostQuitMessage(0); return 0;
        case WM_KEYDOWN:
            if (w == VK_ESCAPE) PostQuitMessage(0);
            if (current.key) current.key(key_of(w));
            InvalidateRect(target, NULL, FALSE);
            return 0;
        case WM_MOUSEMOVE:
            if (current.drag && (w & MK_LBUTTON)) {
                current.drag(GET_X_LPARAM(l) - pointer.x, GET_Y_LPARAM(l) - pointer.y);
                InvalidateRect(target, NULL, FALSE);
            }
            pointer = (POINT){GET_X_LPARAM(l), GET_Y_LPARAM(l)};
            return 0;
        default: return DefWindowProcA(target, message, w, l);
    }
}

void window_open(const char* title, int width, int height, int flags) {
    const WNDCLASSA kind = {.style = CS_OWNDC | CS_HREDRAW | CS_VREDRAW,
                            .lpfnWndProc = handle,
                            .hCursor = LoadCursor(NULL, IDC_ARROW),
                            .lpszClassName = "sample"};
    RegisterClassA(&kind);
    RECT frame = {0, 0, width, height};
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    window = CreateWindowA("sample", title, WS_OVERLAPPEDWINDOW, 0, 0, frame.right - frame.left,
                           frame.bottom - frame.top, NULL, NULL, NULL, NULL);

    double_buffered = !(flags & WINDOW_SINGLE_BUFFERED);
    const DWORD buffers =
        (double_buffered ? PFD_DOUBLEBUFFER : 0) | (flags & WINDOW_STEREO ? PFD_STEREO : 0);
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                    .nVersion = 1,
                                    .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | buffers,
                                    .cColorBits = 24,
                                    .cDepthBits = 16};
    HDC dc = GetDC(window);
    const int number = ChoosePixelFormat(dc, &format);
    /* The choice is only the closest match, and may lack stereo. */
    DescribePixelFormat(dc, number, sizeof format, &format);
    if ((format.dwFlags & buffers) != buffers || !SetPixelFormat(dc, number, &format) ||
        !wglMakeCurrent(dc, wglCreateContext(dc))) {
        fprintf(stderr, "%s: the driver has no such pixel format\n", title);
        exit(EXIT_FAILURE);
    }
}

void window_run(WindowHandlers handlers) {
    current = handlers;
    ShowWindow(window, SW_SHOW);
    for (MSG message; GetMessageA(&message, NULL, 0, 0) > 0;) DispatchMessageA(&message);
}
