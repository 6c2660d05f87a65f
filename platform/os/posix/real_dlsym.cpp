#include "platform/os/posix/real_dlsym.hpp"

#include <dlfcn.h>

#include <atomic>

namespace stereoshim::posix {

Dlsym next_dlsym() {
    constexpr const char* first_version = sizeof(void*) == 8 ? "GLIBC_2.2.5" : "GLIBC_2.0";
    static constinit std::atomic<void*> next = nullptr;
    if (!next) next = dlvsym(RTLD_NEXT, "dlsym", first_version);
    // A program may have been linked with the C library ahead of us. Ours has no version.
    if (!next) next = dlvsym(RTLD_DEFAULT, "dlsym", first_version);
    return reinterpret_cast<Dlsym>(next.load());
}

void* real_dlsym(void* handle, const char* name) {
    void* volatile address = next_dlsym()(handle, name);  // No tail call: the caller must be us.
    return address;
}

}  // namespace stereoshim::posix
