// Not linked to GL. Its RUNPATH is its own folder.

#include <dlfcn.h>

#include <unistd.h>
#include <string>

#include "tests/x11/probes/scene.hpp"

/// A deep-bound plug-in must call its own, and any other this one.
extern "C" [[gnu::visibility("default")]] const char* owner() { return "host"; }

int main(int /*argc*/, char** argv) {
    const std::string route = argv[1];
    if (route == "absent") {
        return std::puts(dlsym(RTLD_DEFAULT, "glXSwapBuffers") || !dlerror() ? "found" : "absent") <
               0;
    }

    const int scope = route == "deep"      ? RTLD_DEEPBIND
                      : route == "default" ? RTLD_GLOBAL
                                           : RTLD_LOCAL;
    void* library = dlopen(argv[2], RTLD_LAZY | scope);
    if (!library) return std::puts(dlerror());
    if (route == "dlsym") {
        return probe::show_scene([&](const char* name) { return dlsym(library, name); });
    }
    if (route == "default") {
        return probe::show_scene([](const char* name) { return dlsym(RTLD_DEFAULT, name); });
    }
    if (route == "proc") {
        return probe::show_scene(
            reinterpret_cast<void* (*)(const char*)>(dlsym(library, "glXGetProcAddressARB")));
    }
    const int status = reinterpret_cast<int (*)()>(dlsym(library, "start"))();
    if (route == "unload" && dlclose(library) == 0 && usleep(100'000) == 0) std::puts("unloaded");
    return status;
}
