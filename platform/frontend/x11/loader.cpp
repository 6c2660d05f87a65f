#include "platform/frontend/x11/loader.hpp"

#include <dlfcn.h>

#include <algorithm>

#include "platform/frontend/x11/virtualgl.hpp"
#include "platform/os/posix/real_dlsym.hpp"
#include "shim/hooks/entry_point.hpp"

namespace stereoshim {
namespace {

/// Finds a function of a library that a plug-in has loaded outside the global scope. The handle is
/// never closed, so that the address stays valid when the plug-in is unloaded.
void* find_in_private_libraries(const char* name) {
    for (const char* library :
         {"libGL.so.1", "libOpenGL.so.0", "libGLX.so.0", "libEGL.so.1", "libGLESv2.so.2",
          "libGLESv1_CM.so.1", "libOSMesa.so.8", "libX11.so.6"}) {
        void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
        if (void* address = handle ? posix::real_dlsym(handle, name) : nullptr) return address;
    }
    return nullptr;
}

void* find_exported(const char* name) {
    if (void* wrapper = x11::virtualgl::find(name)) return wrapper;
    void* address = posix::real_dlsym(RTLD_NEXT, name);
    if (!address) return find_in_private_libraries(name);
    if (Dl_info home{}; dladdr(address, &home)) dlopen(home.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    return address;
}

}  // namespace

FoundFunction gl::find_in_driver(const char* name) {
    void* address = find_exported(name);
    // Each of these makes up an address for any name that looks like GL's.
    const auto ask = [&](const char* lookup, const char* foreign_prefix) {
        if (address || std::string_view(name).starts_with(foreign_prefix)) return;
        const auto get = reinterpret_cast<void* (*)(const char*)>(find_exported(lookup));
        if (get) address = get(name);
    };
    ask("glXGetProcAddressARB", "egl");
    ask("eglGetProcAddress", "glX");
    dlerror();  // Our misses are not the program's.
    return {address == x11::find_entry_point(name) ? nullptr : address};
}

namespace x11 {

const void* object_base(const void* address) {
    Dl_info object{};
    return dladdr(address, &object) ? object.dli_fbase : nullptr;
}

bool is_in_gl_library(const void* address) {
    return virtualgl::holds(address) ||
           is_in_library(address,
                         {"libGL.so", "libGLESv2.so", "libOpenGL.so", "libGLX.so", "libGLX_",
                          "libGLdispatch.so", "libEGL.so", "libEGL_", "libnvidia-"});
}

bool is_in_library(const void* address, std::initializer_list<std::string_view> prefixes) {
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
