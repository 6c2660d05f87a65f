#pragma once

#include <optional>

#include "platform/frontend/egl/library.hpp"
#include "shim/hooks/entry_point.hpp"

/// Calls that complete a frame, or pace it.
namespace stereoshim::hooks::egl {

/// Empty if the driver must swap its own window.
std::optional<EGLBoolean> swap_in_stereo(EGLDisplay display, EGLSurface surface);

/// A pair is always composed whole, so what the program says has changed does not apply to it.
template <class... Damage>
EGLBoolean swap(Driver<EGLBoolean(EGLDisplay, EGLSurface, Damage...)> driver, EGLDisplay display,
                EGLSurface surface, Damage... damage) {
    const auto result = swap_in_stereo(display, surface);
    return result ? *result : driver(display, surface, damage...);
}

EGLBoolean swap_part(
    Driver<EGLBoolean(EGLDisplay, EGLSurface, EGLint, EGLint, EGLint, EGLint)> driver,
    EGLDisplay display, EGLSurface surface, EGLint x, EGLint y, EGLint width, EGLint height);
EGLBoolean limit_damage(Driver<EGLBoolean(EGLDisplay, EGLSurface, EGLint*, EGLint)> driver,
                        EGLDisplay display, EGLSurface surface, EGLint* rectangles, EGLint count);
EGLBoolean set_swap_interval(Driver<EGLBoolean(EGLDisplay, EGLint)> driver, EGLDisplay display,
                             EGLint interval);
EGLBoolean wait_for_gl(Driver<EGLBoolean()> driver);

}  // namespace stereoshim::hooks::egl
