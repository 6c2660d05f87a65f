#include "tests/support/win32.hpp"

#include <gtest/gtest.h>

#include <array>
#include <stdexcept>

#include "tests/support/user.hpp"

stereoshim::FoundFunction stereoshim::gl::find_in_driver(const char* name) {
    const PROC exported = GetProcAddress(test::proxy, name);
    return {reinterpret_cast<void*>(exported ? exported : wglGetProcAddress(name))};
}

namespace stereoshim::test {
namespace {

constexpr const wchar_t* painted = L"painted";

LRESULT CALLBACK note_paint(HWND window, UINT message, WPARAM word, LPARAM long_word) {
    if (message == WM_PAINT) SetPropW(window, painted, window);
    return DefWindowProcW(window, message, word, long_word);
}

struct Extensions {
    PFNWGLCHOOSEPIXELFORMATARBPROC choose_formats;
    PFNWGLCREATECONTEXTATTRIBSARBPROC create_context;
};

/// As programs do it: with a context that is gone by the time they are called.
const Extensions& extensions() {
    static const Extensions found = [] {
        HWND window =
            CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
        HDC dc = GetDC(window);
        const PIXELFORMATDESCRIPTOR wanted = wanted_format(0);
        SetPixelFormat(dc, ChoosePixelFormat(dc, &wanted), &wanted);
        HGLRC context = wglCreateContext(dc);
        wglMakeCurrent(dc, context);
        const Extensions functions{reinterpret_cast<PFNWGLCHOOSEPIXELFORMATARBPROC>(
                                       gl::find_in_driver("wglChoosePixelFormatARB").address),
                                   reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
                                       gl::find_in_driver("wglCreateContextAttribsARB").address)};
        wglDeleteContext(context);
        DestroyWindow(window);
        return functions;
    }();
    return found;
}

HGLRC create_context(const TestWindow::Native& native, HGLRC share) {
    if (native.spec.core) {
        const std::array version{WGL_CONTEXT_MAJOR_VERSION_ARB, 3, WGL_CONTEXT_MINOR_VERSION_ARB, 3,
                                 0};
        return extensions().create_context(native.dc, share, version.data());
    }
    HGLRC context = wglCreateContext(native.dc);
    EXPECT_TRUE(!share || wglShareLists(share, context));
    return context;
}

int format_for(HDC dc, const WindowSpec& spec) {
    for (const int format :
         choose_formats(dc, {WGL_DRAW_TO_WINDOW_ARB, TRUE, WGL_RED_BITS_ARB, 8, WGL_STEREO_ARB,
                             spec.stereo, WGL_DOUBLE_BUFFER_ARB, spec.double_buffered,
                             WGL_DEPTH_BITS_ARB, spec.depth_and_stencil ? 24 : 0,
                             WGL_STENCIL_BITS_ARB, spec.depth_and_stencil ? 8 : 0, WGL_SAMPLES_ARB,
                             spec.samples, WGL_FRAMEBUFFER_SRGB_CAPABLE_ARB, spec.srgb})) {
        const PIXELFORMATDESCRIPTOR found = describe(dc, format);
        if (found.cRedBits == 8 && (found.cAccumBits > 0) == spec.accumulation) return format;
    }
    throw std::runtime_error("no format for the window");
}

}  // namespace

void start_screen() {
    ASSERT_GE(GetSystemMetrics(SM_CYSCREEN), 2200) << "tests/run provides the screen";
}

void set_variable(const char* name, const char* value) {
    SetEnvironmentVariableW(win32::wide(name).c_str(), win32::wide(value).c_str());
}

void handle_messages() {
    for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
}

HWND create_window(const Rect& area, HWND parent) {
    WNDCLASSW kind{};
    kind.lpfnWndProc = note_paint;
    kind.lpszClassName = L"test";
    RegisterClassW(&kind);
    HWND window =
        CreateWindowW(L"test", L"test", (parent ? WS_CHILD : WS_POPUP) | WS_VISIBLE, area.x, area.y,
                      area.width, area.height, parent, nullptr, nullptr, nullptr);
    handle_messages();
    return window;
}

PIXELFORMATDESCRIPTOR wanted_format(DWORD flags) {
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof format;
    format.nVersion = 1;
    format.dwFlags =
        PFD_SUPPORT_OPENGL | (flags & PFD_DRAW_TO_BITMAP ? 0 : PFD_DRAW_TO_WINDOW) | flags;
    format.cColorBits = 24;
    return format;
}

PIXELFORMATDESCRIPTOR describe(HDC dc, int format) {
    PIXELFORMATDESCRIPTOR description{};
    DescribePixelFormat(dc, format, sizeof description, &description);
    return description;
}

std::vector<int> choose_formats(HDC dc, std::vector<int> attributes) {
    attributes.push_back(0);
    std::vector<int> formats(4000);
    UINT count = 0;
    EXPECT_TRUE(extensions().choose_formats(dc, attributes.data(), nullptr, formats.size(),
                                            formats.data(), &count));
    formats.resize(count);
    return formats;
}

Picture capture(HWND window) {
    handle_messages();
    RECT area{};
    GetWindowRect(window, &area);
    return capture_screen({area.left, area.top, area.right - area.left, area.bottom - area.top});
}

Picture capture_screen(const Rect& area) {
    const Size size{area.width, area.height};
    BITMAPINFO layout{};
    layout.bmiHeader = {
        sizeof layout.bmiHeader, size.width, -size.height, 1, 32, BI_RGB, 0, 0, 0, 0, 0};
    void* bits = nullptr;
    HDC screen = GetDC(nullptr);
    HDC memory = CreateCompatibleDC(screen);
    HBITMAP bitmap = CreateDIBSection(screen, &layout, DIB_RGB_COLORS, &bits, nullptr, 0);
    SelectObject(memory, bitmap);
    BitBlt(memory, 0, 0, size.width, size.height, screen, area.x, area.y, SRCCOPY);
    Picture picture{size, {static_cast<Color*>(bits), static_cast<Color*>(bits) + size.area()}};
    for (Color& color : picture.pixels) color &= 0xffffff;
    DeleteDC(memory);
    DeleteObject(bitmap);
    ReleaseDC(nullptr, screen);
    return picture;
}

TestWindow::TestWindow(const WindowSpec& spec, const TestWindow* share_with)
    : native_(std::make_unique<Native>()) {
    native_->spec = spec;
    native_->window = create_window(spec.area);
    native_->dc = GetDC(native_->window);
    EXPECT_TRUE(SetPixelFormat(native_->dc, format_for(native_->dc, spec), nullptr));
    native_->context =
        create_context(*native_, share_with ? share_with->native_->context : nullptr);
    handle_messages();
    make_current();
}

TestWindow::~TestWindow() {
    if (wglGetCurrentContext() == native_->context || wglGetCurrentDC() == native_->dc) {
        EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
        release_current();
    }
    wglDeleteContext(native_->context);
    ReleaseDC(native_->window, native_->dc);
    DestroyWindow(native_->window);
}

void TestWindow::make_current(const TestWindow& context_of) const {
    ASSERT_TRUE(wglMakeCurrent(native_->dc, context_of.native_->context));
}

void TestWindow::release_current() { wglMakeCurrent(nullptr, nullptr); }

void TestWindow::replace_context() {
    wglDeleteContext(native_->context);
    native_->context = create_context(*native_, nullptr);
    make_current();
}

void TestWindow::swap() const { EXPECT_TRUE(SwapBuffers(native_->dc)); }

void TestWindow::place(const Rect& area) {
    MoveWindow(native_->window, area.x, area.y, area.width, area.height, TRUE);
    handle_messages();
}

bool TestWindow::take_repaint_request() {
    handle_messages();
    return RemovePropW(native_->window, painted) != nullptr;
}

Picture TestWindow::capture() const { return test::capture(native_->window); }

}  // namespace stereoshim::test
