#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "platform/frontend/glx/screens.hpp"
#include "shim/present/presenter.hpp"
#include "shim/session/host_sessions.hpp"

namespace stereoshim::x11 {

/// Decides which drawables of one server are stereo, and gives those to the tracker. It knows the
/// window behind each GLXWindow, which the tracker does not.
class Drawables {
public:
    Drawables(std::string server_name, Screens& screens)
        : server_name_(std::move(server_name)), screens_(screens) {}

    void add_glx_window(GLXWindow id, Window window, const Origin& origin);
    void add_pbuffer(Display* display, GLXPbuffer id, const Origin& origin);
    void remove(GLXDrawable id);
    /// Drops what was made through a connection that is closing.
    void forget(Display* display);

    /// Null if the drawable is the driver's alone.
    std::shared_ptr<StereoDrawable> find(GLXDrawable id);
    /// The same for a context that is becoming current, which may make a window stereo.
    std::shared_ptr<StereoDrawable> find_or_adopt(Display* display, GLXDrawable id,
                                                  const Origin& context);
    /// The same for SGI's calls, which take any GL window.
    std::shared_ptr<StereoDrawable> find_or_adopt_mono(Display* display, Window window);

    bool is_window(Display* display, GLXDrawable id);
    /// Empty unless the drawable was made through GLX.
    std::optional<Origin> origin_of(GLXDrawable id);
    /// It may come before any context has made the window stereo.
    void set_swap_interval(GLXDrawable id, int interval);

private:
    /// A drawable that the program made through GLX.
    struct Created {
        Window window;  ///< None for a pbuffer.
        Origin origin;
    };

    [[nodiscard]] DrawableId id_in_tracker(GLXDrawable id) const;
    /// `config` is that of the window's visual, and may be null.
    std::shared_ptr<StereoDrawable> adopt(Display* display, int screen, Window window,
                                          GLXFBConfig config, const PixelFormat& format);

    const std::string server_name_;
    Screens& screens_;
    std::recursive_mutex mutex_;
    std::map<GLXDrawable, Created> created_;
    std::pair<Window, int> early_swap_interval_{None, 0};
    std::shared_ptr<Presenter> presenter_;
};

}  // namespace stereoshim::x11
