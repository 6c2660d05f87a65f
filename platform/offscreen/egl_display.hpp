#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string>

#include "shim/support/lazy_function.hpp"

namespace stereoshim::egl {

FoundFunction find(const char* name);

#define STEREOSHIM_EGL(name, Pointer) \
    inline constinit LazyFunction<std::remove_pointer_t<Pointer>, find> name("egl" #name)

struct Device {
    EGLDisplay display = EGL_NO_DISPLAY;
    std::string name;  ///< Its file under /dev/dri, or `software`.
};

/// The one that the setting offscreen-device chooses. Its display is never terminated, because the
/// program may hold the same one. Throws api::Refusal.
Device open_device();

}  // namespace stereoshim::egl
