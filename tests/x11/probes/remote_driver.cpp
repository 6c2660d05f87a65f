// An interposer that does what matters to us of VirtualGL, under its library's name:
//   - It offers stereo visuals, and makes its own picture of them. Here that is plain blue.
//   - The window gets nothing but what is swapped. Here each swap is told of.
//   - A program that opens the GL library gets this one.
//   - It finds the functions that it wraps with RTLD_NEXT, and one of them is Xlib's.

#include <GL/glx.h>
#include <dlfcn.h>

#include <cstdio>
#include <string_view>
#include <vector>

#define NEXT(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
#define EXPORT extern "C" [[gnu::visibility("default")]]

namespace {

bool has_granted_stereo = false;

}  // namespace

EXPORT void* dlopen(const char* file, int mode) noexcept {
    const std::string_view name = file ? file : "";
    const bool is_gl = name.starts_with("libGL.") || name.starts_with("libGLX.");
    return NEXT(dlopen)(is_gl ? "libvglfaker.so" : file, mode);
}

EXPORT XVisualInfo* glXChooseVisual(Display* dpy, int screen, int* attribList) {
    std::vector<int> wanted;
    for (const int* name = attribList; *name; ++name) {
        has_granted_stereo |= *name == GLX_STEREO;
        if (*name != GLX_STEREO) wanted.push_back(*name);
        if (*name > GLX_STEREO) wanted.push_back(*++name);
    }
    wanted.push_back(None);
    return NEXT(glXChooseVisual)(dpy, screen, wanted.data());
}

EXPORT int glXGetFBConfigAttrib(Display* dpy, GLXFBConfig config, int attribute, int* value) {
    const int status = NEXT(glXGetFBConfigAttrib)(dpy, config, attribute, value);
    if (attribute == GLX_STEREO) *value = has_granted_stereo;
    return status;
}

EXPORT int glXGetConfig(Display* dpy, XVisualInfo* visual, int attrib, int* value) {
    const int status = NEXT(glXGetConfig)(dpy, visual, attrib, value);
    if (attrib == GLX_STEREO) *value = has_granted_stereo;
    return status;
}

EXPORT void glXSwapBuffers(Display* dpy, GLXDrawable drawable) {
    if (has_granted_stereo) {
        NEXT(glClearColor)(0, 0, 1, 1);
        NEXT(glClear)(GL_COLOR_BUFFER_BIT);
    }
    std::puts("sent");
    NEXT(glXSwapBuffers)(dpy, drawable);
}

EXPORT int XCopyArea(Display* display, Drawable from, Drawable to, GC context, int from_x,
                     int from_y, unsigned width, unsigned height, int to_x, int to_y) {
    std::puts("copied");
    return NEXT(XCopyArea)(display, from, to, context, from_x, from_y, width, height, to_x, to_y);
}
