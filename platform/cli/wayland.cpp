#include "platform/cli/wayland.hpp"

#include "shim/host/process.hpp"

namespace stereoshim::cli {

void steer_to_x11(Command& command) {
    if (process::variable("WAYLAND_DISPLAY").empty()) return;
    if (!command.offscreen) {
        if (process::variable("DISPLAY").empty()) {
            return complain(
                "this Wayland desktop has no Xwayland, so the program gets no stereo. Install "
                "xwayland and log in again");
        }
        complain(
            "this is a Wayland desktop, so the program is told to use X11 (Xwayland), where stereo "
            "works");
    }
    // GLFW goes by the type of the session.
    for (const auto& [name, x11] :
         std::map<std::string, std::string>{{"QT_QPA_PLATFORM", "xcb"},
                                            {"GDK_BACKEND", "x11"},
                                            {"SDL_VIDEODRIVER", "x11"},
                                            {"SDL_VIDEO_DRIVER", "x11"},
                                            {"XDG_SESSION_TYPE", "x11"}}) {
        // Desktops name Wayland in these. Any other value, such as offscreen, is the user's wish.
        const std::string value = process::variable(name);
        if (value.empty() || value.find("wayland") != std::string::npos)
            command.variables[name] = x11;
    }
}

}  // namespace stereoshim::cli
