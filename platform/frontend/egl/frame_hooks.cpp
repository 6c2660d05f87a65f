#include "platform/frontend/egl/frame_hooks.hpp"

#include "platform/frontend/egl/displays.hpp"
#include "shim/host/advice.hpp"
#include "shim/session/frames.hpp"

namespace stereoshim::hooks::egl {
namespace {

/// Null where the driver draws and swaps by itself. EGL swaps only the surface that is current.
std::shared_ptr<Session> current_session_of(EGLDisplay display, EGLSurface surface) {
    auto session = session_in_use(stereoshim::egl::Displays::find(display, surface));
    Dispatcher* dispatcher = Dispatcher::current();
    return dispatcher && dispatcher->session() == session ? session : nullptr;
}

std::optional<EGLBoolean> show_pair(EGLDisplay display, EGLSurface surface,
                                    const std::optional<Rect>& area) {
    settle_offscreen();
    auto& displays = stereoshim::egl::Displays::get();
    if (!displays.is_window(display, surface)) return std::nullopt;
    const auto session = current_session_of(display, surface);
    if (!session) {
        advice::note_frame(advice::Frame::without_quad_buffers);
        return std::nullopt;
    }

    // Programs count on a swap for this, and the driver's may be skipped.
    const stereoshim::egl::Platform platform = displays.platform_of(display);
    if (platform.xlib) x11::xlib::Flush(platform.xlib);
    if (platform.xcb) x11::xcb::flush(platform.xcb);
    EGLBoolean result = EGL_TRUE;
    const auto driver_swap = [&] { result = stereoshim::egl::SwapBuffers(display, surface); };
    if (!swap_buffers(*session, driver_swap, area)) return std::nullopt;
    if (result) stereoshim::egl::GetError();  // A call that succeeds resets it.
    return result;
}

}  // namespace

std::optional<EGLBoolean> swap_in_stereo(EGLDisplay display, EGLSurface surface) {
    return show_pair(display, surface, {});
}

EGLBoolean swap_part(
    Driver<EGLBoolean(EGLDisplay, EGLSurface, EGLint, EGLint, EGLint, EGLint)> driver,
    EGLDisplay display, EGLSurface surface, EGLint x, EGLint y, EGLint width, EGLint height) {
    const auto result = show_pair(display, surface, Rect{x, y, width, height});
    return result ? *result : driver(display, surface, x, y, width, height);
}

EGLBoolean limit_damage(Driver<EGLBoolean(EGLDisplay, EGLSurface, EGLint*, EGLint)> driver,
                        EGLDisplay display, EGLSurface surface, EGLint* rectangles, EGLint count) {
    return current_session_of(display, surface) ? EGL_TRUE
                                                : driver(display, surface, rectangles, count);
}

EGLBoolean set_swap_interval(Driver<EGLBoolean(EGLDisplay, EGLint)> driver, EGLDisplay display,
                             EGLint interval) {
    if (!driver(display, interval)) return EGL_FALSE;
    set_current_swap_interval(interval);
    return EGL_TRUE;
}

EGLBoolean wait_for_gl(Driver<EGLBoolean()> driver) {
    if (Dispatcher* dispatcher = Dispatcher::ready()) dispatcher->show_front(Completion::finish);
    return driver();
}

}  // namespace stereoshim::hooks::egl
