// An interposer that paces swaps as drivers without dated swaps do, at 25 Hz. For each swap it
// prints the field that it shows in, and whether its picture is the left eye's red.
//
// With SWAPS=block, a swap returns in that field. With SWAPS=queue, it returns at once unless three
// are waiting, and glFinish does not wait for it. Otherwise it returns at once, and glFinish waits.

#include <GL/glx.h>
#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

#define NEXT(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
#define EXPORT extern "C" [[gnu::visibility("default")]]

namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds period(40);
const std::string habit = std::getenv("SWAPS");
thread_local long last_field = 0;

long field_now() { return Clock::now().time_since_epoch() / period; }
void await(long field) { std::this_thread::sleep_until(Clock::time_point(field * period)); }

}  // namespace

EXPORT const char* glXQueryExtensionsString(Display* dpy, int screen) {
    NEXT(glXQueryExtensionsString)(dpy, screen);
    return "GLX_SGI_video_sync";
}

EXPORT int glXGetVideoSyncSGI(unsigned* count) {
    *count = field_now();
    return Success;
}

EXPORT int glXWaitVideoSyncSGI(int divisor, int remainder, unsigned* count) {
    long field = field_now() + 1;
    while (field % divisor != remainder) ++field;
    await(field);
    return glXGetVideoSyncSGI(count);
}

EXPORT void glXSwapBuffers(Display* /*dpy*/, GLXDrawable /*drawable*/) {
    GLubyte red = 0;
    glReadPixels(1, 1, 1, 1, GL_RED, GL_UNSIGNED_BYTE, &red);
    await(last_field - (habit == "queue" ? 2 : 0));
    last_field = std::max(last_field, field_now()) + 1;
    std::printf("field %ld %d\n", last_field, red > 0);
    if (habit == "block") await(last_field);
}

EXPORT void glFinish() {
    if (habit != "queue") await(last_field);
    NEXT(glFinish)();
}
