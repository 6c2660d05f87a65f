// An interposer that adds what Xvfb lacks, pacing, and can refuse textures, sharing or swaps, or
// tell of the calls that wait for the driver.

#include <GL/glx.h>
#include <dlfcn.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#define NEXT(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
#define EXPORT extern "C" [[gnu::visibility("default")]]

namespace {

thread_local int interval = 1;

}  // namespace

EXPORT const char* glXQueryExtensionsString(Display* dpy, int screen) {
    NEXT(glXQueryExtensionsString)(dpy, screen);
    return "GLX_EXT_swap_control GLX_INTEL_swap_event GLX_OML_sync_control";
}

EXPORT void glXSwapIntervalEXT(Display* /*display*/, GLXDrawable /*drawable*/, int value) {
    interval = value;
}

EXPORT void glXSwapBuffers(Display* dpy, GLXDrawable drawable) {
    if (std::getenv("REFUSE_SWAPS")) return;
    std::printf("swap at interval %d\n", interval);
    // Asks as a tracer does, by the library's handle.
    reinterpret_cast<decltype(&glXSwapBuffers)>(
        dlsym(dlopen("libGL.so.1", RTLD_LAZY), "glXSwapBuffers"))(dpy, drawable);
}

EXPORT Bool glXWaitForMscOML(Display* /*display*/, GLXDrawable /*drawable*/, std::int64_t target,
                             std::int64_t /*divisor*/, std::int64_t /*remainder*/,
                             std::int64_t* /*time*/, std::int64_t* /*refreshes*/,
                             std::int64_t* /*swaps*/) {
    return std::printf("wait for refresh %" PRId64 "\n", target) > 0;
}

EXPORT Bool glXGetSyncValuesOML(Display* /*display*/, GLXDrawable /*drawable*/, std::int64_t* time,
                                std::int64_t* refreshes, std::int64_t* swaps) {
    *time = *refreshes = *swaps = 0;
    return True;
}

EXPORT GLXContext glXCreateNewContext(Display* dpy, GLXFBConfig config, int renderType,
                                      GLXContext shareList, Bool direct) {
    if (std::getenv("REFUSE_SHARING") && shareList) return nullptr;
    return NEXT(glXCreateNewContext)(dpy, config, renderType, shareList, direct);
}

EXPORT void glTexImage2D(GLenum target, GLint level, GLint internalFormat, GLsizei width,
                         GLsizei height, GLint border, GLenum format, GLenum type,
                         const void* pixels) {
    if (std::getenv("REFUSE_TEXTURES")) return;
    NEXT(glTexImage2D)(target, level, internalFormat, width, height, border, format, type, pixels);
}

EXPORT void glFinish() {
    if (std::getenv("TELL_OF_WAITS")) std::puts("glFinish");
    NEXT(glFinish)();
}

EXPORT void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                         GLenum type, void* pixels) {
    if (std::getenv("TELL_OF_WAITS")) std::puts("glReadPixels");
    NEXT(glReadPixels)(x, y, width, height, format, type, pixels);
}
