#include "platform/x11/loader.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>

#include "platform/x11/libraries.hpp"
#include "shim/hooks/entry_point.hpp"

namespace stereoshim {
namespace {

/// Finds a function of a library that a plug-in has loaded outside the global scope. The handle is
/// never closed, so that the address stays valid when the plug-in is unloaded.
template <std::size_t Count>
void* find_in(const std::array<const char*, Count>& libraries, int mode, const char* name) {
    for (const char* library : libraries) {
        void* handle = dlopen(library, RTLD_LAZY | mode);
        if (void* address = handle ? x11::real_dlsym(handle, name) : nullptr) return address;
    }
    return nullptr;
}

void* find_exported(const char* name) {
    constexpr std::array libraries{"libGL.so.1",     "libOpenGL.so.0",    "libGLX.so.0",
                                   "libGLESv2.so.2", "libGLESv1_CM.so.1", "libOSMesa.so.8"};
    void* address = x11::real_dlsym(RTLD_NEXT, name);
    if (!address) return find_in(libraries, RTLD_NOLOAD, name);
    if (Dl_info home{}; dladdr(address, &home)) dlopen(home.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    return address;
}

}  // namespace

gl::Found gl::find_in_driver(const char* name) {
    void* address = find_exported(name);
    if (!address) {
        using GetProcAddress = void* (*)(const char*);
        const auto get = reinterpret_cast<GetProcAddress>(find_exported("glXGetProcAddressARB"));
        address = get ? get(name) : nullptr;
    }
    dlerror();  // Our misses are not the program's.
    return {address == x11::find_entry_point(name) ? nullptr : address};
}

namespace x11 {

gl::Found find_in_x_libraries(const char* name) {
    constexpr std::array libraries{"libX11.so.6",        "libX11-xcb.so.1", "libxcb.so.1",
                                   "libXrandr.so.2",     "libXfixes.so.3",  "libxcb-shm.so.0",
                                   "libxcb-present.so.0"};
    void* address = find_in(libraries, 0, name);
    dlerror();
    return {address};
}

const void* object_base(const void* address) {
    Dl_info object{};
    return dladdr(address, &object) ? object.dli_fbase : nullptr;
}

bool is_in_gl_library(const void* address) {
    constexpr std::array<std::string_view, 8> prefixes{"libGL.so", "libOpenGL.so",     "libGLX.so",
                                                       "libGLX_",  "libGLdispatch.so", "libEGL.so",
                                                       "libEGL_",  "libnvidia-"};
    Dl_info object{};
    if (!dladdr(address, &object) || !object.dli_fname) return false;
    std::string_view file = object.dli_fname;
    file.remove_prefix(file.rfind('/') + 1);
    return std::ranges::any_of(prefixes, [&](auto prefix) { return file.starts_with(prefix); });
}

void* substitute_entry_point(const char* name, void* real, const void* caller) {
    void* ours = real ? find_entry_point(name) : nullptr;
    if (!ours || is_in_gl_library(caller)) return real;
    // An interposer behind us is asking for the function that it wraps. Ours would call it again.
    const bool is_behind_us = object_base(caller) == object_base(gl::find_in_driver(name).address);
    return is_behind_us ? real : ours;
}

}  // namespace x11
}  // namespace stereoshim
