#include "platform/frontend/egl/displays.hpp"

#include <utility>

#include "platform/frontend/x11/presenters.hpp"
#include "platform/frontend/x11/stereo_window.hpp"
#include "platform/frontend/x11/this_process.hpp"
#include "platform/wsi/x11/xlib_internals.hpp"
#include "shim/hooks/entry_point.hpp"
#include "shim/host/host_settings.hpp"

namespace stereoshim::egl {
namespace {

DrawableId id_of(EGLDisplay display, EGLSurface surface) {
    return {display, reinterpret_cast<std::uintptr_t>(surface)};
}

PixelFormat format_of(EGLDisplay display, EGLConfig config) {
    const auto get = [&](EGLint name) {
        EGLint value = 0;
        GetConfigAttrib(display, config, name, &value);
        return value;
    };
    // First, so that no error is left where the driver does not know it.
    const bool is_floating =
        get(EGL_COLOR_COMPONENT_TYPE_EXT) == EGL_COLOR_COMPONENT_TYPE_FLOAT_EXT;
    return {.red = get(EGL_RED_SIZE),
            .alpha = get(EGL_ALPHA_SIZE),
            .depth = get(EGL_DEPTH_SIZE),
            .stencil = get(EGL_STENCIL_SIZE),
            .samples = get(EGL_SAMPLES),
            .floating_point = is_floating};
}

/// Starting GLX takes time, and a software driver's has nothing to offer.
WindowTraits traits_of(Display* connection, const gl::Capabilities& capabilities) {
    if (capabilities.software || !x11::load_glx()) return {};
    return x11::traits_of_screen(connection, DefaultScreen(connection));
}

}  // namespace

Displays& Displays::get() { return x11::of_this_process<Displays>(); }

void Displays::add(EGLDisplay display, const Platform& platform) {
    const std::lock_guard lock(mutex_);
    if (!entries_.try_emplace(display, Entry{platform, nullptr, {}, {}, {}}).second ||
        !platform.xlib)
        return;
    x11::call_at_close(platform.xlib, [](Display* closing, XExtCodes* /*codes*/) {
        try {
            const GuestScope scope;
            get().close(closing);
            return 0;
        } catch (const std::exception& error) {
            return hooks::contain<int>(error);
        }
    });
}

void Displays::close(Display* connection) {
    const std::lock_guard lock(mutex_);
    const auto is_on_it = [&](const auto& entry) {
        return entry.second.platform.xlib == connection;
    };
    for (const auto& entry : entries_) {
        if (is_on_it(entry)) terminate(entry.first);
    }
    std::erase_if(entries_, is_on_it);
}

void Displays::terminate(EGLDisplay display) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(display);
    if (found == entries_.end()) return;
    Entry& entry = found->second;
    for (const auto& [surface, described] : std::exchange(entry.surfaces, {}))
        host_tracker().remove_drawable(id_of(display, surface));
    for (const auto& [context, recipe] : std::exchange(entry.contexts, {})) {
        if (const auto tracked = host_tracker().find_context(context))
            tracked->group->close_hidden_context();
        host_tracker().destroy_context(context);
    }
    entry.presenter = nullptr;
    if (entry.own_connection) x11::xlib::CloseDisplay(std::exchange(entry.own_connection, nullptr));
}

Platform Displays::platform_of(EGLDisplay display) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(display);
    return found == entries_.end() ? Platform() : found->second.platform;
}

void Displays::add_context(EGLDisplay display, EGLContext context, EGLContext share,
                           ContextRecipe recipe) {
    const std::lock_guard lock(mutex_);
    entries_[display].contexts[context] = std::move(recipe);
    host_tracker().add_context(context, share, {});
}

void Displays::remove_context(EGLDisplay display, EGLContext context) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(display);
    if (found != entries_.end() && found->second.contexts.erase(context))
        host_tracker().destroy_context(context);
}

void Displays::provide_hidden_context(EGLDisplay display, EGLContext context, ShareGroup& group) {
    const std::lock_guard lock(mutex_);
    const auto& contexts = entries_[display].contexts;
    const auto found = contexts.find(context);
    if (found == contexts.end()) return;
    group.provide_hidden_context([=, recipe = found->second] {
        return std::make_shared<EglHiddenContext>(display, context, recipe);
    });
    group.ensure_hidden_context();  // Now, because a current context may yet be destroyed.
}

void Displays::add_window(EGLDisplay display, EGLSurface surface, EGLConfig config, Window window) {
    const std::lock_guard lock(mutex_);
    entries_[display].surfaces[surface] = {window, format_of(display, config)};
}

void Displays::add_stereo_pbuffer(EGLDisplay display, EGLSurface surface, EGLConfig config) {
    PixelFormat format = format_of(display, config);
    format.stereo = true;
    format.accumulation = 16;
    Size size;
    QuerySurface(display, surface, EGL_WIDTH, &size.width);
    QuerySurface(display, surface, EGL_HEIGHT, &size.height);

    const std::lock_guard lock(mutex_);
    entries_[display].surfaces[surface] = {None, format};
    // A test of the program's own drawing must not depend on the user's settings.
    host_tracker().add_drawable(
        id_of(display, surface),
        std::make_shared<StereoDrawable>(format, std::make_shared<Pbuffer>(size),
                                         std::make_shared<LiveSettings>(Settings())));
}

void Displays::remove_surface(EGLDisplay display, EGLSurface surface) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(display);
    if (found != entries_.end() && found->second.surfaces.erase(surface))
        host_tracker().remove_drawable(id_of(display, surface));
}

bool Displays::is_window(EGLDisplay display, EGLSurface surface) {
    const std::lock_guard lock(mutex_);
    const auto& surfaces = entries_[display].surfaces;
    const auto found = surfaces.find(surface);
    return found != surfaces.end() && found->second.window != None;
}

std::shared_ptr<StereoDrawable> Displays::find(EGLDisplay display, EGLSurface surface) {
    return host_tracker().find_drawable(id_of(display, surface));
}

std::shared_ptr<StereoDrawable> Displays::find_or_adopt(EGLDisplay display, EGLSurface surface,
                                                        const gl::Capabilities& capabilities) {
    const std::lock_guard lock(mutex_);
    if (auto known = find(display, surface); known || !is_window(display, surface)) return known;
    if (!host_settings().takes_mono_windows()) return nullptr;

    Entry& entry = entries_[display];
    if (!entry.platform.xlib && !entry.own_connection)
        entry.own_connection = x11::xlib::OpenDisplay(nullptr);
    Display* connection = entry.platform.xlib ? entry.platform.xlib : entry.own_connection;
    const auto& [window, format] = entry.surfaces[surface];
    if (!connection || !x11::visual_of_window(connection, window)) return nullptr;

    if (!entry.presenter) entry.presenter = x11::presenter_of(x11::server_name(connection));
    auto sink = entry.presenter->add(window, traits_of(connection, capabilities));
    auto drawable = make_stereo_window(
        format, std::make_shared<x11::StereoWindow>(x11::server_name(connection), window, sink),
        sink);
    drawable->native().connection = connection;
    host_tracker().add_drawable(id_of(display, surface), drawable);
    return drawable;
}

}  // namespace stereoshim::egl
