#include "platform/frontend/glx/screens.hpp"

#include "platform/frontend/glx/hidden_context.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/support/text.hpp"
#include "shim/tracking/context.hpp"

namespace stereoshim::x11 {

std::string Screens::obstacle(Display* display, int screen) {
    const std::lock_guard lock(mutex_);
    if (screen < 0 || screen >= ScreenCount(display)) return "there is no such screen";
    // The trial needs a context of GLX, which cannot be made current over one of EGL.
    if (!obstacles_.contains(screen) && Context::current() && !glx::GetCurrentContext()) return "";
    const auto [entry, is_new] = obstacles_.try_emplace(screen);
    if (is_new) entry->second = find_obstacle(GlxHiddenContext(display, screen, {}));
    return entry->second;
}

const char* Screens::offered_extensions(int screen, const char* of_driver) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = extensions_.try_emplace(screen);
    if (is_new) {
        std::vector<std::string> names = split(of_driver, ' ');
        std::erase(names, "GLX_INTEL_swap_event");
        entry->second = joined(names, " ");
    }
    return entry->second.c_str();
}

bool Screens::grants_stereo(Display* display, int screen) {
    const std::string why_not = obstacle(display, screen);
    if (!why_not.empty()) log_once("no stereo on this driver: " + why_not);
    return why_not.empty();
}

bool Screens::forces_stereo(Display* display, int screen) {
    return host_settings().force_stereo && grants_stereo(display, screen);
}

}  // namespace stereoshim::x11
