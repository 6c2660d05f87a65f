#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "platform/x11/sgi_window.hpp"
#include "platform/x11/stereo_drawable.hpp"
#include "platform/x11/stereo_visuals.hpp"

namespace stereoshim::x11 {

/// What a context or a GLX drawable was created with.
struct Origin {
    std::optional<PixelFormat> format;  ///< Empty for a context that has no config.
    int screen = 0;
    bool stereo = false;
    bool from_twin = false;
};

/// One X server as the program uses it. Visuals and windows belong to the server, and the program
/// may reach the same one through several connections.
class Server {
public:
    explicit Server(std::string name) : name_(std::move(name)) {}

    [[nodiscard]] const std::string& name() const { return name_; }

    /// Why the screen can have no stereo; empty if it can. The first call tries the driver.
    std::string obstacle(Display* display, int screen);

    /// Answers a request for stereo, and logs why if the answer is no.
    bool grants_stereo(Display* display, int screen);
    /// Whether force-stereo is on, and can work.
    bool forces_stereo(Display* display, int screen);

    template <class Use>
    auto with_visuals(int screen, Use use) {
        const std::lock_guard lock(mutex_);
        return use(visuals_[screen]);
    }

    void add_glx_window(Display* display, GLXWindow id, Window window, const Origin& origin);
    void add_pbuffer(Display* display, GLXPbuffer id, const Origin& origin);
    void remove(GLXDrawable id);

    /// Null if the drawable is the driver's alone.
    std::shared_ptr<StandIn> find_stand_in(GLXDrawable id);
    /// The same for a context that is becoming current, which may make a window stereo.
    std::shared_ptr<StandIn> stand_in_for(Display* display, GLXDrawable id, const Origin& context);
    /// Makes the window an SgiWindow, with that eye's stand-in. False if it is no GL window.
    bool select_sgi_eye(Display* display, Window window, Eye eye);
    bool is_window(Display* display, GLXDrawable id);
    /// Empty unless the drawable was made through GLX.
    std::optional<Origin> origin_of(GLXDrawable id);

    /// It may come before any context has made the window stereo.
    void set_swap_interval(GLXDrawable id, int interval);

    /// Drops what was drawn through a connection that is closing.
    void forget(Display* display);
    /// Null until there is a stereo window.
    std::shared_ptr<Presenter> presenter();

private:
    /// A drawable that the program made through GLX.
    struct Created {
        Display* display;
        Window window;  ///< None for a pbuffer.
        Origin origin;
        std::shared_ptr<StandIn> pbuffer;
    };
    struct Shown {
        std::shared_ptr<StereoWindow> window;
        std::shared_ptr<StandIn> stand_in;
        std::shared_ptr<SgiWindow> sgi{};
    };

    std::shared_ptr<StandIn> show(Display* display, Window window, PixelFormat format, bool stereo);
    void drop_window(Window window);
    void drop_destroyed_windows();

    const std::string name_;
    std::recursive_mutex mutex_;
    std::map<int, std::string> obstacles_;
    std::map<int, StereoVisuals> visuals_;
    std::map<GLXDrawable, Created> created_;
    std::map<Window, Shown> windows_;
    std::pair<Window, int> early_swap_interval_{None, 0};
    std::shared_ptr<Presenter> presenter_;
};

}  // namespace stereoshim::x11
