// The C API's way to GL on Windows: through the opengl32.dll that the program has, be it ours or
// not.

#include <array>
#include <utility>

#include "platform/os/win32/system.hpp"
#include "shim/api/boundary.hpp"
#include "shim/api/offscreen.hpp"
#include "shim/gl/api.hpp"

#include <GL/wglext.h>

namespace stereoshim {
namespace {

class HiddenWindow : public StereoshimOffscreen {
public:
    ~HiddenWindow() override {
        if (context_) wglDeleteContext(context_);
        if (dc_) ReleaseDC(window_, dc_);
        if (window_) DestroyWindow(window_);
    }

    void create(Size size, api::Profile profile) {
        window_ = CreateWindowExW(WS_EX_TOOLWINDOW, L"STATIC", L"", WS_POPUP, 0, 0, size.width,
                                  size.height, nullptr, nullptr, nullptr, nullptr);
        if (!window_) throw api::Refusal(STEREOSHIM_NO_CONTEXT, "the system gave us no window");
        dc_ = GetDC(window_);

        PIXELFORMATDESCRIPTOR format{};
        format.nSize = sizeof format;
        format.nVersion = 1;
        format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER | PFD_STEREO;
        format.cColorBits = 32;
        format.cAlphaBits = 8;
        format.cAccumBits = 64;
        format.cDepthBits = 24;
        format.cStencilBits = 8;
        const int number = ChoosePixelFormat(dc_, &format);
        if (!DescribePixelFormat(dc_, number, sizeof format, &format) ||
            !(format.dwFlags & PFD_STEREO)) {
            throw api::Refusal(STEREOSHIM_NO_STEREO,
                               "an offscreen context needs stereoshim's opengl32.dll beside the "
                               "program (link stereoshim::gl), and a driver with OpenGL 2.1");
        }
        if (SetPixelFormat(dc_, number, &format)) context_ = wglCreateContext(dc_);
        if (context_ && profile == api::Profile::core) replace_with_core();
        if (!context_) throw api::Refusal(STEREOSHIM_NO_CONTEXT, "the driver has no such context");
    }

    void make_current() override {
        if (wglMakeCurrent(dc_, context_)) return;
        throw api::Refusal(STEREOSHIM_NO_CONTEXT, "the context is current on another thread");
    }

    void release() override {
        if (wglGetCurrentContext() == context_) wglMakeCurrent(nullptr, nullptr);
    }

private:
    /// Only a current context can give the function that makes a newer one.
    void replace_with_core() {
        HDC previous_dc = wglGetCurrentDC();
        HGLRC previous = wglGetCurrentContext();
        wglMakeCurrent(dc_, context_);
        const auto create = reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
            reinterpret_cast<void*>(wglGetProcAddress("wglCreateContextAttribsARB")));
        constexpr std::array version{WGL_CONTEXT_MAJOR_VERSION_ARB, 3,
                                     WGL_CONTEXT_MINOR_VERSION_ARB, 2, 0};
        HGLRC core = create ? create(dc_, nullptr, version.data()) : nullptr;
        wglMakeCurrent(previous_dc, previous);
        wglDeleteContext(std::exchange(context_, core));
    }

    HWND window_ = nullptr;
    HDC dc_ = nullptr;
    HGLRC context_ = nullptr;
};

}  // namespace

FoundFunction gl::find_in_driver(const char* name) {
    // By address, since two modules may be named opengl32.dll.
    HMODULE imported = nullptr;
    GetModuleHandleExA(
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
        reinterpret_cast<const char*>(&wglGetProcAddress), &imported);
    if (const FARPROC exported = GetProcAddress(imported, name)) {
        return {reinterpret_cast<void*>(exported)};
    }
    return {reinterpret_cast<void*>(wglGetProcAddress(name)), false};
}

std::unique_ptr<StereoshimOffscreen> api::create_offscreen(Size size, Profile profile) {
    auto offscreen = std::make_unique<HiddenWindow>();
    offscreen->create(size, profile);
    return offscreen;
}

}  // namespace stereoshim
