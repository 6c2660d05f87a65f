#include "platform/frontend/glx/stereo_configs.hpp"

namespace stereoshim::x11 {

GLXFBConfig StereoConfigs::twin_of(Display* display, GLXFBConfig real) {
    const std::lock_guard lock(mutex_);
    auto* twin = reinterpret_cast<GLXFBConfig>(&twins_[{display, real}]);
    real_configs_[twin] = real;
    return twin;
}

Config StereoConfigs::look_up(GLXFBConfig handle) const {
    const std::lock_guard lock(mutex_);
    const auto found = real_configs_.find(handle);
    return found == real_configs_.end() ? Config{handle, false} : Config{found->second, true};
}

void StereoConfigs::forget(Display* display) {
    const std::lock_guard lock(mutex_);
    auto twin = twins_.lower_bound({display, nullptr});
    for (; twin != twins_.end() && twin->first.first == display; twin = twins_.erase(twin)) {
        real_configs_.erase(reinterpret_cast<GLXFBConfig>(&twin->second));
    }
}

}  // namespace stereoshim::x11
