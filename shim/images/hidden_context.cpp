#include "shim/images/hidden_context.hpp"

#include <utility>

namespace stereoshim {

void HiddenContext::run(const std::function<void(const gl::Capabilities&)>& work) {
    const std::lock_guard lock(mutex_);
    if (is_closed_) throw GroupHasEnded();
    run_while_current([&] {
        if (!capabilities_) capabilities_ = gl::Capabilities::of_current_context();
        work(*capabilities_);
    });
}

void HiddenContext::close() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(is_closed_, true)) destroy();
}

std::string find_obstacle(HiddenContext&& probe) {
    std::string obstacle;
    try {
        probe.run([&](const gl::Capabilities& capabilities) { obstacle = capabilities.obstacle; });
    } catch (const std::runtime_error& error) {
        obstacle = error.what();
    }
    probe.close();
    return obstacle;
}

}  // namespace stereoshim
