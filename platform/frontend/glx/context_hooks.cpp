#include "platform/frontend/glx/context_hooks.hpp"

#include "platform/frontend/glx/hidden_context.hpp"
#include "platform/frontend/glx/offscreen.hpp"
#include "platform/frontend/x11/process_exit.hpp"
#include "shim/hooks/lists.hpp"
#include "shim/tracking/sharing_attributes.hpp"

namespace stereoshim::hooks {

using namespace x11;

namespace {

void track(GLXContext handle, GLXContext share, Display* display, Origin origin,
           const int* attributes = nullptr) {
    if (glx::IsDirect(display, handle)) {
        origin.sharing_attributes = sharing_attributes(attributes);
        host_tracker().add_context(handle, share, std::move(origin));
    } else if (origin.stereo) {
        log_once("no stereo in this context: it renders indirectly, in the X server");
    }
}

/// What a context that has no config is created with.
Origin origin_from(Display* display, const int* attributes) {
    Origin origin{display};
    for (const int* pair = attributes; pair && pair[0] != None; pair += 2) {
        if (pair[0] == GLX_SCREEN) origin.screen = pair[1];
    }
    return origin;
}

HostTracker::Binding find_binding(HostTracker::TrackedContext& current) {
    Display* display = glx::GetCurrentDisplay();
    const auto server = server_of(display);
    const Origin& origin = current.origin;
    const GLXDrawable drawable = glx::GetCurrentDrawable();
    HostTracker::Binding binding{
        server->drawables.find_or_adopt(display, drawable, origin),
        server->drawables.find_or_adopt(display, glx::GetCurrentReadDrawable(), origin)};
    binding.shows_at_flush = !binding.draw && origin.format && !origin.format->double_buffered &&
                             server->drawables.is_window(display, drawable);
    if (!binding.draw && !binding.read) return binding;

    await_presenters_at_thread_exit();
    const Sharer sharer{glx::GetCurrentContext(), origin.sharing_attributes,
                        current.state.context().capabilities().version};
    current.group->provide_hidden_context([display, screen = origin.screen, sharer] {
        return std::make_shared<GlxHiddenContext>(display, screen, sharer);
    });
    current.group->ensure_hidden_context();  // Now, because a current context may yet be destroyed.
    return binding;
}

Bool switch_context(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext handle,
                    const std::function<Bool()>& ask_driver) {
    if (current_offscreen()) return True;  // It stands in for every window, and GLX would refuse.
    if (Dispatcher* dispatcher = Dispatcher::current();
        dispatcher && handle == glx::GetCurrentContext() && display == glx::GetCurrentDisplay() &&
        draw == glx::GetCurrentDrawable() && read == glx::GetCurrentReadDrawable()) {
        dispatcher->enter_again();
        return ask_driver();
    }
    host_tracker().leave();
    const Bool succeeded = ask_driver();
    try {
        host_tracker().enter(glx::GetCurrentContext(), find_binding);
    } catch (const std::exception& error) {
        log_once(error.what());
    }
    return succeeded;
}

}  // namespace

GLXContext create_context(Driver<GLXContext(Display*, XVisualInfo*, GLXContext, Bool)> driver,
                          Display* display, XVisualInfo* visual, GLXContext share, Bool direct) {
    GLXContext created = driver(display, visual, share, direct);
    if (created) track(created, share, display, origin_of(display, visual));
    return created;
}

GLXContext create_context(Driver<GLXContext(Display*, GLXFBConfig, int, GLXContext, Bool)> driver,
                          Display* display, GLXFBConfig handle, int type, GLXContext share,
                          Bool direct) {
    const Config config = Displays::get().configs().look_up(handle);
    GLXContext created = driver(display, config.real, type, share, direct);
    if (created && config.real) track(created, share, display, origin_of(display, config));
    return created;
}

GLXContext create_context(
    Driver<GLXContext(Display*, GLXFBConfig, GLXContext, Bool, const int*)> driver,
    Display* display, GLXFBConfig handle, GLXContext share, Bool direct, const int* attributes) {
    const Config config = Displays::get().configs().look_up(handle);
    GLXContext created = driver(display, config.real, share, direct, attributes);
    if (!created) return nullptr;
    track(created, share, display,
          config.real ? origin_of(display, config) : origin_from(display, attributes), attributes);
    return created;
}

void destroy_context(Driver<void(Display*, GLXContext)> driver, Display* display,
                     GLXContext handle) {
    host_tracker().destroy_context(handle);
    driver(display, handle);
}

int query_context(Driver<int(Display*, GLXContext, int, int*)> driver, Display* display,
                  GLXContext handle, int name, int* value) {
    const int status = driver(display, handle, name, value);
    if (status != Success || name != GLX_FBCONFIG_ID) return status;
    const auto context = host_tracker().find_context(handle);
    if (context && context->origin.from_twin) *value |= StereoConfigs::twin_id_bit;
    return status;
}

Bool make_current(Driver<Bool(Display*, GLXDrawable, GLXContext)> driver, Display* display,
                  GLXDrawable drawable, GLXContext handle) {
    return switch_context(display, drawable, drawable, handle,
                          [&] { return driver(display, drawable, handle); });
}

Bool make_current(Driver<Bool(Display*, GLXDrawable, GLXDrawable, GLXContext)> driver,
                  Display* display, GLXDrawable draw, GLXDrawable read, GLXContext handle) {
    return switch_context(display, draw, read, handle,
                          [&] { return driver(display, draw, read, handle); });
}

void enter_again_after_change() {
    host_tracker().leave();
    host_tracker().enter(glx::GetCurrentContext(), find_binding);
}

GLXWindow create_window(Driver<GLXWindow(Display*, GLXFBConfig, Window, const int*)> driver,
                        Display* display, GLXFBConfig handle, Window window,
                        const int* attributes) {
    const Config config = Displays::get().configs().look_up(handle);
    const GLXWindow id = driver(display, config.real, window, attributes);
    if (id && config.real) {
        server_of(display)->drawables.add_glx_window(id, window, origin_of(display, config));
    }
    return id;
}

void destroy_drawable(Driver<void(Display*, GLXDrawable)> driver, Display* display,
                      GLXDrawable id) {
    if (display) server_of(display)->drawables.remove(id);
    driver(display, id);
}

void query_drawable(Driver<void(Display*, GLXDrawable, int, unsigned*)> driver, Display* display,
                    GLXDrawable id, int name, unsigned* value) {
    driver(display, id, name, value);
    if (!display || !value || name != GLX_FBCONFIG_ID) return;
    const auto origin = server_of(display)->drawables.origin_of(id);
    if (origin && origin->from_twin) *value |= StereoConfigs::twin_id_bit;
}

void use_font(Driver<void(Font, int, int, int)> driver, Font font, int first, int count, int list) {
    const bool is_offscreen = current_offscreen() != nullptr;
    fill_lists(list, count, Content::Kind::pixels, [&](int index, int glyphs, GLuint base) {
        is_offscreen ? list_glyphs(font, first + index, glyphs, base)
                     : driver(font, first + index, glyphs, static_cast<int>(base));
    });
}

}  // namespace stereoshim::hooks
