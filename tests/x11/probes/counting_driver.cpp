// An interposer that gives Mesa the name of a GPU, and counts the calls that would stall one. At
// each swap it prints what the program's thread has done since the last.

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string_view>
#include <utility>

#define EXPORT extern "C" [[gnu::visibility("default")]]

namespace {

using Word = std::uintptr_t;
/// None of these functions takes a float or more arguments, so one form passes them all on.
using Forward = Word (*)(Word, Word, Word, Word, Word, Word, Word, Word, Word);

struct Counts {
    int waits = 0;
    int allocations = 0;
    int round_trips = 0;
    int questions = 0;
};
thread_local Counts counts;
/// Mapping a buffer then waits for nothing.
thread_local bool has_seen_fence_pass = false;

Forward next(const char* name) { return reinterpret_cast<Forward>(dlsym(RTLD_NEXT, name)); }

/// Mesa asks for the window's size by itself, where a GPU's driver would not.
bool is_called_by_stereoshim() {
    std::array<void*, 16> frames{};
    for (void* frame : std::span(frames.data(), backtrace(frames.data(), frames.size()))) {
        Dl_info object{};
        const std::string_view file = dladdr(frame, &object) ? object.dli_fname : "";
        const auto is = [&](const char* name) { return file.find(name) != std::string_view::npos; };
        if (!is("counting_driver") && !is("libxcb") && !is("libX11") && !is("san.so"))
            return is("libstereoshim");
    }
    return false;
}

}  // namespace

#define WRAP(name, effect)                                                                     \
    EXPORT Word name(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i) { \
        static const Forward driver = next(#name);                                             \
        effect;                                                                                \
        return driver(a, b, c, d, e, f, g, h, i);                                              \
    }

WRAP(glFinish, ++counts.waits)
WRAP(glReadPixels, ++counts.waits)
WRAP(glGetTexImage, ++counts.waits)
WRAP(glGetQueryObjectuiv, ++counts.waits)
WRAP(glMapBufferRange, counts.waits += !std::exchange(has_seen_fence_pass, false))

WRAP(glTexImage2D, ++counts.allocations)
WRAP(glTexImage2DMultisample, ++counts.allocations)
WRAP(glTexStorage2D, ++counts.allocations)
WRAP(glRenderbufferStorageMultisample, ++counts.allocations)
WRAP(glBufferData, ++counts.allocations)
WRAP(glGenFramebuffers, ++counts.allocations)
WRAP(glGenVertexArrays, ++counts.allocations)
WRAP(glCreateProgram, ++counts.allocations)

WRAP(xcb_wait_for_reply, counts.round_trips += is_called_by_stereoshim())
WRAP(xcb_wait_for_reply64, counts.round_trips += is_called_by_stereoshim())

WRAP(glGetIntegerv, ++counts.questions)
WRAP(glGetFloatv, ++counts.questions)
WRAP(glGetDoublev, ++counts.questions)
WRAP(glGetBooleanv, ++counts.questions)
WRAP(glGetIntegeri_v, ++counts.questions)
WRAP(glGetFloati_v, ++counts.questions)
WRAP(glGetUniformfv, ++counts.questions)
WRAP(glGetUniformiv, ++counts.questions)
WRAP(glGetProgramiv, ++counts.questions)
WRAP(glGetError, ++counts.questions)
WRAP(glIsEnabled, ++counts.questions)
WRAP(glIsEnabledi, ++counts.questions)

EXPORT unsigned glClientWaitSync(void* sync, unsigned flags, std::uint64_t timeout) {
    constexpr unsigned timeout_expired = 0x911B;
    const auto result = reinterpret_cast<decltype(&glClientWaitSync)>(
        dlsym(RTLD_NEXT, "glClientWaitSync"))(sync, flags, timeout);
    counts.waits += timeout > 0;
    has_seen_fence_pass = result != timeout_expired;
    return result;
}

EXPORT const char* glGetString(unsigned name) {
    constexpr unsigned renderer = 0x1F01;
    const auto driver = reinterpret_cast<decltype(&glGetString)>(dlsym(RTLD_NEXT, "glGetString"));
    return name == renderer ? "A counted GPU" : driver(name);
}

EXPORT void glXSwapBuffers(void* display, Word drawable) {
    if (gettid() == getpid()) {
        std::printf("waits %d, allocations %d, round trips %d; questions %d\n", counts.waits,
                    counts.allocations, counts.round_trips, counts.questions);
    }
    reinterpret_cast<decltype(&glXSwapBuffers)>(dlsym(RTLD_NEXT, "glXSwapBuffers"))(display,
                                                                                    drawable);
    counts = {};
}
