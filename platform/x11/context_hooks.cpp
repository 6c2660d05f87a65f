#include "platform/x11/context_hooks.hpp"

#include "platform/x11/hidden_context.hpp"
#include "shim/buffers/sharing_attributes.hpp"
#include "shim/hooks/lists.hpp"
#include "shim/host/host_settings.hpp"

namespace stereoshim::hooks {

using namespace x11;

namespace {

void track(Display* display, GLXContext handle, const Origin& origin, GLXContext share,
           const int* attributes = nullptr) {
    Registry& registry = Registry::get();
    if (!glx::IsDirect(display, handle)) {
        if (origin.stereo) {
            log_once("no stereo in this context: it renders indirectly, in the X server");
        }
        return;
    }
    const auto sharer = registry.find_context(share);
    const auto group = sharer ? sharer->context.group() : std::make_shared<ShareGroup>();
    if (origin.stereo || host_settings().takes_mono_windows()) group->mark_stereo();
    registry.add_context(handle, std::make_shared<GlxContext>(display, origin, group,
                                                              sharing_attributes(attributes)));
}

/// What a context that has no config is created with.
Origin origin_from(const int* attributes) {
    Origin origin;
    for (const int* pair = attributes; pair && pair[0] != None; pair += 2) {
        if (pair[0] == GLX_SCREEN) origin.screen = pair[1];
    }
    return origin;
}

/// Catches up with whichever context the driver now has current on this thread.
void enter_current_context() {
    GLXContext handle = glx::GetCurrentContext();
    const auto current = Registry::get().find_context(handle);
    if (!current) return;
    Registry::get().note_current(handle);
    Context& context = current->context;
    context.enter(nullptr, nullptr);

    Display* display = glx::GetCurrentDisplay();
    const auto server = Registry::get().server_of(display);
    const GLXDrawable drawable = glx::GetCurrentDrawable();
    auto draw = server->stand_in_for(display, drawable, current->origin);
    auto read = server->stand_in_for(display, glx::GetCurrentReadDrawable(), current->origin);
    const auto& format = current->origin.format;
    context.observed.shows_at_flush =
        !draw && format && !format->double_buffered && server->is_window(display, drawable);
    if (!draw && !read) return;

    context.group()->provide_anchor([display, screen = current->origin.screen,
                                     sharing = Sharing{handle, current->sharing_attributes}] {
        return std::make_shared<HiddenContext>(display, screen, sharing);
    });
    context.group()->ensure_anchor();  // Now, because a current context may yet be destroyed.
    context.enter(std::move(draw), std::move(read));
}

Bool switch_context(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext handle,
                    const std::function<Bool()>& ask_driver) {
    GLXContext previous = glx::GetCurrentContext();
    if (Context* context = Context::current()) {
        // Toolkits do this before every frame.
        if (handle == previous && display == glx::GetCurrentDisplay() &&
            draw == glx::GetCurrentDrawable() && read == glx::GetCurrentReadDrawable()) {
            context->enter_again();
            return ask_driver();
        }
        context->leave();
    }
    const Bool succeeded = ask_driver();
    try {
        enter_current_context();
        if (previous != glx::GetCurrentContext()) Registry::get().note_released(previous);
    } catch (const std::exception& error) {
        log_once(error.what());
    }
    return succeeded;
}

}  // namespace

GLXContext create_context(Driver<GLXContext(Display*, XVisualInfo*, GLXContext, Bool)> driver,
                          Display* display, XVisualInfo* visual, GLXContext share, Bool direct) {
    GLXContext created = driver(display, visual, share, direct);
    if (created) track(display, created, origin_of(display, visual), share);
    return created;
}

GLXContext create_context(Driver<GLXContext(Display*, GLXFBConfig, int, GLXContext, Bool)> driver,
                          Display* display, GLXFBConfig handle, int type, GLXContext share,
                          Bool direct) {
    const Config config = Registry::get().configs().look_up(handle);
    GLXContext created = driver(display, config.real, type, share, direct);
    if (created && config.real) track(display, created, origin_of(display, config), share);
    return created;
}

GLXContext create_context(
    Driver<GLXContext(Display*, GLXFBConfig, GLXContext, Bool, const int*)> driver,
    Display* display, GLXFBConfig handle, GLXContext share, Bool direct, const int* attributes) {
    const Config config = Registry::get().configs().look_up(handle);
    GLXContext created = driver(display, config.real, share, direct, attributes);
    if (!created) return nullptr;
    track(display, created, config.real ? origin_of(display, config) : origin_from(attributes),
          share, attributes);
    return created;
}

void destroy_context(Driver<void(Display*, GLXContext)> driver, Display* display,
                     GLXContext handle) {
    Registry::get().destroy_context(handle);
    driver(display, handle);
}

int query_context(Driver<int(Display*, GLXContext, int, int*)> driver, Display* display,
                  GLXContext handle, int name, int* value) {
    const int status = driver(display, handle, name, value);
    if (status != Success || name != GLX_FBCONFIG_ID) return status;
    const auto context = Registry::get().find_context(handle);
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
    Context::current()->leave();
    enter_current_context();
}

GLXWindow create_window(Driver<GLXWindow(Display*, GLXFBConfig, Window, const int*)> driver,
                        Display* display, GLXFBConfig handle, Window window,
                        const int* attributes) {
    const Config config = Registry::get().configs().look_up(handle);
    const GLXWindow id = driver(display, config.real, window, attributes);
    if (id && config.real) {
        Registry::get().server_of(display)->add_glx_window(display, id, window,
                                                           origin_of(display, config));
    }
    return id;
}

void destroy_drawable(Driver<void(Display*, GLXDrawable)> driver, Display* display,
                      GLXDrawable id) {
    if (display) Registry::get().server_of(display)->remove(id);
    driver(display, id);
}

void query_drawable(Driver<void(Display*, GLXDrawable, int, unsigned*)> driver, Display* display,
                    GLXDrawable id, int name, unsigned* value) {
    driver(display, id, name, value);
    if (!display || !value || name != GLX_FBCONFIG_ID) return;
    const auto origin = Registry::get().server_of(display)->origin_of(id);
    if (origin && origin->from_twin) *value |= StereoConfigs::twin_id_bit;
}

void use_font(Driver<void(Font, int, int, int)> driver, Font font, int first, int count, int list) {
    fill_lists(list, count, Content::Kind::pixels, [&](int index, int glyphs, GLuint base) {
        driver(font, first + index, glyphs, static_cast<int>(base));
    });
}

}  // namespace stereoshim::hooks
