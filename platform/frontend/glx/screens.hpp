#pragma once

#include <map>
#include <mutex>
#include <string>

#include "platform/frontend/glx/stereo_visuals.hpp"

namespace stereoshim::x11 {

/// Whether each screen of one server can have stereo, and which of its visuals do.
class Screens {
public:
    /// Why the screen can have no stereo; empty if it can. The first call tries the driver.
    std::string obstacle(Display* display, int screen);

    /// Answers a request for stereo, and logs why if the answer is no.
    bool grants_stereo(Display* display, int screen);
    /// Whether force-stereo is on, and can work.
    bool forces_stereo(Display* display, int screen);

    /// Those of the driver's that hold under us. The text lasts as long as the server.
    const char* offered_extensions(int screen, const char* of_driver);

    template <class Use>
    auto with_visuals(int screen, Use use) {
        const std::lock_guard lock(mutex_);
        return use(visuals_[screen]);
    }

private:
    std::recursive_mutex mutex_;
    std::map<int, std::string> obstacles_;
    std::map<int, std::string> extensions_;
    std::map<int, StereoVisuals> visuals_;
};

}  // namespace stereoshim::x11
