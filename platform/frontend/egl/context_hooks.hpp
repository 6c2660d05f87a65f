#pragma once

#include "platform/frontend/egl/displays.hpp"
#include "platform/frontend/x11/loader.hpp"

/// Displays, contexts and surfaces: making, binding and destroying them. EGL has no quad buffers,
/// so its windows get stereo only from a source.
namespace stereoshim::hooks::egl {

EGLDisplay get_display(Driver<EGLDisplay(EGLNativeDisplayType)> driver,
                       EGLNativeDisplayType native);
void note_display(EGLDisplay display, EGLenum platform, void* native);

template <class Attribute>
EGLDisplay get_display(Driver<EGLDisplay(EGLenum, void*, const Attribute*)> driver,
                       EGLenum platform, void* native, const Attribute* attributes) {
    EGLDisplay display = driver(platform, native, attributes);
    note_display(display, platform, native);
    return display;
}

EGLBoolean terminate(Driver<EGLBoolean(EGLDisplay)> driver, EGLDisplay display);

EGLContext create_context(
    Driver<EGLContext(EGLDisplay, EGLConfig, EGLContext, const EGLint*)> driver, EGLDisplay display,
    EGLConfig config, EGLContext share, const EGLint* attributes);
EGLBoolean destroy_context(Driver<EGLBoolean(EGLDisplay, EGLContext)> driver, EGLDisplay display,
                           EGLContext context);
EGLBoolean make_current(Driver<EGLBoolean(EGLDisplay, EGLSurface, EGLSurface, EGLContext)> driver,
                        EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context);
EGLBoolean release_thread(Driver<EGLBoolean()> driver);

void note_window(EGLDisplay display, EGLSurface surface, EGLConfig config,
                 EGLNativeWindowType window);
/// The calls for a platform take the window's address.
void note_window(EGLDisplay display, EGLSurface surface, EGLConfig config, const void* window);

template <class Native, class Attribute>
EGLSurface create_window(Driver<EGLSurface(EGLDisplay, EGLConfig, Native, const Attribute*)> driver,
                         EGLDisplay display, EGLConfig config, Native window,
                         const Attribute* attributes) {
    EGLSurface surface = driver(display, config, window, attributes);
    if (surface) note_window(display, surface, config, window);
    return surface;
}

/// One with an EGL_MULTIVIEW_VIEW_COUNT_EXT of 2, which no driver takes here, gets quad buffers.
/// The offscreen context asks for that.
EGLSurface create_pbuffer(Driver<EGLSurface(EGLDisplay, EGLConfig, const EGLint*)> driver,
                          EGLDisplay display, EGLConfig config, const EGLint* attributes);
EGLBoolean destroy_surface(Driver<EGLBoolean(EGLDisplay, EGLSurface)> driver, EGLDisplay display,
                           EGLSurface surface);

}  // namespace stereoshim::hooks::egl
