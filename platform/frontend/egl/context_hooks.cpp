#include "platform/frontend/egl/context_hooks.hpp"

#include <array>

#include "platform/frontend/x11/process_exit.hpp"
#include "platform/wsi/x11/xlib_internals.hpp"
#include "shim/host/advice.hpp"
#include "shim/host/process.hpp"

namespace stereoshim::hooks::egl {
namespace {

using stereoshim::egl::Displays;

/// What this thread has current. Asking EGL would reset the error of a call that has failed.
struct Current {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLSurface draw = EGL_NO_SURFACE;
    EGLSurface read = EGL_NO_SURFACE;
    EGLContext context = EGL_NO_CONTEXT;

    bool operator==(const Current&) const = default;
};
thread_local Current current;

HostTracker::Binding find_surfaces(HostTracker::TrackedContext& tracked) {
    Displays& displays = Displays::get();
    const auto find = [&](EGLSurface surface) {
        return surface ? displays.find_or_adopt(current.display, surface,
                                                tracked.state.context().capabilities())
                       : nullptr;
    };
    HostTracker::Binding binding{find(current.draw), find(current.read)};
    if (!binding.draw && !binding.read) return binding;
    x11::await_presenters_at_thread_exit();
    displays.provide_hidden_context(current.display, current.context, *tracked.group);
    return binding;
}

EGLBoolean switch_to(const Current& wanted, const std::function<EGLBoolean()>& ask_driver) {
    // A context of GLX's may be current, which is none of this call's business.
    if (!wanted.context && !current.context) return ask_driver();
    if (Dispatcher* dispatcher = Dispatcher::current(); dispatcher && wanted == current) {
        dispatcher->enter_again();
        return ask_driver();
    }

    const bool was_ours = current.context;
    if (was_ours) host_tracker().leave();
    const EGLBoolean succeeded = ask_driver();
    if (succeeded) current = wanted;
    try {
        if (succeeded || was_ours) host_tracker().enter(current.context, find_surfaces);
    } catch (const std::exception& error) {
        log_once(error.what());
    }
    if (succeeded) stereoshim::egl::GetError();  // Ours are not the program's.
    return succeeded;
}

/// Without its end.
std::vector<std::array<EGLint, 2>> pairs_in(const EGLint* attributes) {
    std::vector<std::array<EGLint, 2>> pairs;
    for (; attributes && attributes[0] != EGL_NONE; attributes += 2)
        pairs.push_back({attributes[0], attributes[1]});
    return pairs;
}

std::vector<EGLint> list_of(const std::vector<std::array<EGLint, 2>>& pairs) {
    std::vector<EGLint> list;
    for (const auto& pair : pairs) list.insert(list.end(), pair.begin(), pair.end());
    list.push_back(EGL_NONE);
    return list;
}

}  // namespace

EGLDisplay get_display(Driver<EGLDisplay(EGLNativeDisplayType)> driver,
                       EGLNativeDisplayType native) {
    EGLDisplay display = driver(native);
    const std::string named = process::variable("EGL_PLATFORM");
    const bool is_x11 =
        display && (native ? x11::is_xlib_display(native) : named.empty() || named == "x11");
    note_display(display, is_x11 ? EGL_PLATFORM_X11_KHR : EGL_NONE, native);
    return display;
}

void note_display(EGLDisplay display, EGLenum platform, void* native) {
    if (!display) return;
    Displays::get().add(
        display,
        {platform == EGL_PLATFORM_X11_KHR || platform == EGL_PLATFORM_XCB_EXT,
         platform == EGL_PLATFORM_X11_KHR ? static_cast<Display*>(native) : nullptr,
         platform == EGL_PLATFORM_XCB_EXT ? static_cast<xcb_connection_t*>(native) : nullptr});
}

EGLBoolean terminate(Driver<EGLBoolean(EGLDisplay)> driver, EGLDisplay display) {
    if (current.context && current.display == display) {
        host_tracker().leave();
        host_tracker().enter(nullptr, {});
        current = {};
    }
    Displays::get().terminate(display);
    return driver(display);
}

EGLContext create_context(
    Driver<EGLContext(EGLDisplay, EGLConfig, EGLContext, const EGLint*)> driver, EGLDisplay display,
    EGLConfig config, EGLContext share, const EGLint* attributes) {
    EGLContext context = driver(display, config, share, attributes);
    const EGLenum api = context ? stereoshim::egl::QueryAPI() : EGL_NONE;
    if (api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API)
        Displays::get().add_context(display, context, share,
                                    {api, config, list_of(pairs_in(attributes))});
    return context;
}

EGLBoolean destroy_context(Driver<EGLBoolean(EGLDisplay, EGLContext)> driver, EGLDisplay display,
                           EGLContext context) {
    Displays::get().remove_context(display, context);
    return driver(display, context);
}

EGLBoolean make_current(Driver<EGLBoolean(EGLDisplay, EGLSurface, EGLSurface, EGLContext)> driver,
                        EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
    return switch_to({display, draw, read, context},
                     [&] { return driver(display, draw, read, context); });
}

EGLBoolean release_thread(Driver<EGLBoolean()> driver) { return switch_to({}, std::cref(driver)); }

void note_window(EGLDisplay display, EGLSurface surface, EGLConfig config,
                 EGLNativeWindowType window) {
    if (!Displays::get().platform_of(display).is_x11) return advice::note_window_beyond_x11();
    Displays::get().add_window(display, surface, config, window);
}

void note_window(EGLDisplay display, EGLSurface surface, EGLConfig config, const void* window) {
    // Xlib's type is the longer, and on our processors it begins with XCB's.
    const bool is_x11 = Displays::get().platform_of(display).is_x11;
    note_window(display, surface, config,
                is_x11 ? *static_cast<const xcb_window_t*>(window) : EGLNativeWindowType());
}

EGLSurface create_pbuffer(Driver<EGLSurface(EGLDisplay, EGLConfig, const EGLint*)> driver,
                          EGLDisplay display, EGLConfig config, const EGLint* attributes) {
    auto pairs = pairs_in(attributes);
    if (std::erase(pairs, std::array<EGLint, 2>{EGL_MULTIVIEW_VIEW_COUNT_EXT, 2}) == 0)
        return driver(display, config, attributes);
    EGLSurface surface = driver(display, config, list_of(pairs).data());
    if (surface) Displays::get().add_stereo_pbuffer(display, surface, config);
    return surface;
}

EGLBoolean destroy_surface(Driver<EGLBoolean(EGLDisplay, EGLSurface)> driver, EGLDisplay display,
                           EGLSurface surface) {
    Displays::get().remove_surface(display, surface);
    return driver(display, surface);
}

}  // namespace stereoshim::hooks::egl
