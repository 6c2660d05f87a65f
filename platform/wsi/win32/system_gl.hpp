#pragma once

#include "platform/os/win32/system.hpp"
#include "shim/gl/api.hpp"

#include <GL/wglext.h>

namespace stereoshim {

namespace hooks {

/// Windows' opengl32, GDI and drivers call each other's exports, and so reach ours again. While one
/// of these exists on a thread, such calls pass through, and see only the driver's format numbers.
class Reentry {
public:
    Reentry() { ++depth_; }
    Reentry(const Reentry&) = delete;
    Reentry& operator=(const Reentry&) = delete;
    ~Reentry() { --depth_; }

    [[nodiscard]] bool is_nested() const { return nested_; }

private:
    static inline thread_local int depth_ = 0;
    bool nested_ = depth_ > 0;
};

}  // namespace hooks

/// The functions of the system's opengl32.dll that we call.
namespace win32::wgl {

inline constinit gl::Function<HGLRC(HDC)> CreateContext("wglCreateContext");
inline constinit gl::Function<BOOL(HGLRC)> DeleteContext("wglDeleteContext");
inline constinit gl::Function<int(HDC, int, UINT, PIXELFORMATDESCRIPTOR*)> DescribePixelFormat(
    "wglDescribePixelFormat");
inline constinit gl::Function<HGLRC()> GetCurrentContext("wglGetCurrentContext");
inline constinit gl::Function<HDC()> GetCurrentDC("wglGetCurrentDC");
inline constinit gl::Function<HDC()> GetCurrentReadDCARB("wglGetCurrentReadDCARB");
inline constinit gl::Function<int(HDC)> GetPixelFormat("wglGetPixelFormat");
inline constinit gl::Function<BOOL(HDC, HDC, HGLRC)> MakeContextCurrentARB(
    "wglMakeContextCurrentARB");
inline constinit gl::Function<BOOL(HDC, HGLRC)> MakeCurrent("wglMakeCurrent");
inline constinit gl::Function<BOOL(HGLRC, HGLRC)> ShareLists("wglShareLists");
inline constinit gl::Function<BOOL(HDC)> SwapBuffers("wglSwapBuffers");
inline constinit gl::Function<BOOL(HDC, UINT)> SwapLayerBuffers("wglSwapLayerBuffers");
inline constinit gl::Function<BOOL(int)> SwapIntervalEXT("wglSwapIntervalEXT");

/// Notes an address that the program has asked for, in case it calls our hook with no context.
void remember_extension(const char* name, void* address);

/// Deletes a context, and the addresses of extension functions that we found for it.
BOOL delete_context(HGLRC context);

/// Where the current context reads from.
inline HDC current_read_dc() {
    HDC dc = GetCurrentContext() ? GetCurrentReadDCARB() : nullptr;
    return dc ? dc : GetCurrentDC();
}

}  // namespace win32::wgl
}  // namespace stereoshim
