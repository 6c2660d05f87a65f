#include "platform/frontend/x11/virtualgl.hpp"

#include <dlfcn.h>

#include "platform/frontend/x11/loader.hpp"
#include "platform/os/posix/real_dlsym.hpp"
#include "shim/host/host_settings.hpp"

namespace stereoshim::x11::virtualgl {
namespace {

/// It is preloaded or not there at all.
void* library() {
    static void* const handle = [] {
        void* found = nullptr;
        for (const char* name :
             {"libvglfaker.so", "libvglfaker-nodl.so", "libvglfaker-opencl.so"}) {
            if (!found) found = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        }
        dlerror();  // Our misses are not the program's.
        return found;
    }();
    return handle;
}

}  // namespace

bool is_loaded() { return library() != nullptr; }

bool holds(const void* address) { return is_in_library(address, {"libvglfaker"}); }

void* find(const char* name) {
    void* address = is_loaded() ? posix::real_dlsym(library(), name) : nullptr;
    return address && holds(address) ? address : nullptr;
}

bool hides_its_stereo() { return is_loaded() && host_settings().output != Output::native; }

}  // namespace stereoshim::x11::virtualgl
