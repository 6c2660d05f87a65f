#include "platform/wsi/x11/libraries.hpp"

#include <dlfcn.h>

#include "platform/os/posix/real_dlsym.hpp"

namespace stereoshim::x11 {

FoundFunction find_in_x_libraries(const char* name) {
    void* address = nullptr;
    for (const char* library :
         {"libX11.so.6", "libX11-xcb.so.1", "libxcb.so.1", "libxcb-randr.so.0",
          "libxcb-xfixes.so.0", "libxcb-shm.so.0", "libxcb-sync.so.1", "libxcb-present.so.0"}) {
        void* handle = dlopen(library, RTLD_LAZY);
        address = handle ? posix::real_dlsym(handle, name) : nullptr;
        if (address) break;
    }
    dlerror();  // Our misses are not the program's.
    return {address};
}

bool load_glx() {
    const bool is_loaded =
        gl::find_in_driver("glXChooseFBConfig").address || dlopen("libGLX.so.0", RTLD_LAZY);
    dlerror();
    return is_loaded;
}

}  // namespace stereoshim::x11
