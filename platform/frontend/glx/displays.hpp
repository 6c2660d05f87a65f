#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "platform/frontend/glx/drawables.hpp"
#include "platform/frontend/glx/screens.hpp"
#include "platform/frontend/glx/stereo_configs.hpp"

namespace stereoshim::x11 {

/// One X server as the program uses it. Visuals and windows belong to the server, and the program
/// may reach the same one through several connections.
struct Server {
    explicit Server(const std::string& name) : name(name), drawables(name, screens) {}

    const std::string name;
    Screens screens;
    Drawables drawables;
};

/// Follows the program's connections, and owns all that we keep for them.
class Displays {
public:
    static Displays& get();

    std::shared_ptr<Server> server_of(Display* display);
    StereoConfigs& configs() { return configs_; }

private:
    void close(Display* display);

    StereoConfigs configs_;
    std::mutex mutex_;
    std::map<Display*, std::shared_ptr<Server>> servers_;
};

inline std::shared_ptr<Server> server_of(Display* display) {
    return Displays::get().server_of(display);
}

}  // namespace stereoshim::x11
