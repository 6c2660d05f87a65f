#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "platform/frontend/egl/hidden_context.hpp"
#include "platform/wsi/x11/libraries.hpp"
#include "shim/present/presenter.hpp"
#include "shim/session/host_sessions.hpp"

namespace stereoshim::egl {

/// What the program opened an EGLDisplay on.
struct Platform {
    bool is_x11 = false;
    Display* xlib = nullptr;  ///< Both are null where the driver has made its own connection.
    xcb_connection_t* xcb = nullptr;
};

/// Follows the program's EGL displays, and gives their contexts and stereo surfaces to the tracker.
class Displays {
public:
    static Displays& get();

    void add(EGLDisplay display, const Platform& platform);
    /// Call before the driver terminates it.
    void terminate(EGLDisplay display);
    [[nodiscard]] Platform platform_of(EGLDisplay display);

    void add_context(EGLDisplay display, EGLContext context, EGLContext share,
                     ContextRecipe recipe);
    void remove_context(EGLDisplay display, EGLContext context);
    /// Says how to make the hidden context of its group.
    void provide_hidden_context(EGLDisplay display, EGLContext context, ShareGroup& group);

    void add_window(EGLDisplay display, EGLSurface surface, EGLConfig config, Window window);
    void add_stereo_pbuffer(EGLDisplay display, EGLSurface surface, EGLConfig config);
    void remove_surface(EGLDisplay display, EGLSurface surface);
    [[nodiscard]] bool is_window(EGLDisplay display, EGLSurface surface);

    /// Null if the surface is the driver's alone.
    static std::shared_ptr<StereoDrawable> find(EGLDisplay display, EGLSurface surface);
    /// The same for a context that has become current, which may give a window a source.
    std::shared_ptr<StereoDrawable> find_or_adopt(EGLDisplay display, EGLSurface surface,
                                                  const gl::Capabilities& capabilities);

private:
    struct Surface {
        Window window = None;  ///< None for a pbuffer.
        PixelFormat format;
    };

    struct Entry {
        Platform platform;
        Display* own_connection = nullptr;  ///< For a program that has given us none of Xlib's.
        std::map<EGLContext, ContextRecipe> contexts;
        std::map<EGLSurface, Surface> surfaces;
        std::shared_ptr<Presenter> presenter;
    };

    void close(Display* connection);

    std::recursive_mutex mutex_;
    std::map<EGLDisplay, Entry> entries_;
};

}  // namespace stereoshim::egl
