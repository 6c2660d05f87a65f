#pragma once

#include "platform/frontend/glx/config_hooks.hpp"
#include "platform/frontend/x11/loader.hpp"

/// Contexts and drawables: making, binding and destroying them.
namespace stereoshim::hooks {

GLXContext create_context(Driver<GLXContext(Display*, XVisualInfo*, GLXContext, Bool)> driver,
                          Display* display, XVisualInfo* visual, GLXContext share, Bool direct);
GLXContext create_context(Driver<GLXContext(Display*, GLXFBConfig, int, GLXContext, Bool)> driver,
                          Display* display, GLXFBConfig handle, int type, GLXContext share,
                          Bool direct);
GLXContext create_context(
    Driver<GLXContext(Display*, GLXFBConfig, GLXContext, Bool, const int*)> driver,
    Display* display, GLXFBConfig handle, GLXContext share, Bool direct, const int* attributes);
void destroy_context(Driver<void(Display*, GLXContext)> driver, Display* display,
                     GLXContext handle);
int query_context(Driver<int(Display*, GLXContext, int, int*)> driver, Display* display,
                  GLXContext handle, int name, int* value);

Bool make_current(Driver<Bool(Display*, GLXDrawable, GLXContext)> driver, Display* display,
                  GLXDrawable drawable, GLXContext handle);
Bool make_current(Driver<Bool(Display*, GLXDrawable, GLXDrawable, GLXContext)> driver,
                  Display* display, GLXDrawable draw, GLXDrawable read, GLXContext handle);

/// For the current context, after its window has been given another stand-in.
void enter_again_after_change();

GLXWindow create_window(Driver<GLXWindow(Display*, GLXFBConfig, Window, const int*)> driver,
                        Display* display, GLXFBConfig handle, Window window, const int* attributes);

template <class... Args>
GLXPbuffer create_pbuffer(Driver<GLXPbuffer(Display*, GLXFBConfig, Args...)> driver,
                          Display* display, GLXFBConfig handle, Args... args) {
    const x11::Config config = x11::Displays::get().configs().look_up(handle);
    const GLXPbuffer id = driver(display, config.real, args...);
    if (id && config.real) {
        x11::server_of(display)->drawables.add_pbuffer(display, id, origin_of(display, config));
    }
    return id;
}

template <class... Args>
GLXPixmap create_pixmap(Driver<GLXPixmap(Display*, GLXFBConfig, Args...)> driver, Display* display,
                        GLXFBConfig handle, Args... args) {
    return driver(display, x11::Displays::get().configs().look_up(handle).real, args...);
}

void destroy_drawable(Driver<void(Display*, GLXDrawable)> driver, Display* display, GLXDrawable id);
void query_drawable(Driver<void(Display*, GLXDrawable, int, unsigned*)> driver, Display* display,
                    GLXDrawable id, int name, unsigned* value);

void use_font(Driver<void(Font, int, int, int)> driver, Font font, int first, int count, int list);

}  // namespace stereoshim::hooks
