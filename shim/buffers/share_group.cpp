#include "shim/buffers/share_group.hpp"

#include <stdexcept>
#include <utility>

#include "shim/gl/capabilities.hpp"

namespace stereoshim {

std::string find_obstacle(Anchor&& probe) {
    std::string obstacle;
    try {
        probe.run([&] { obstacle = gl::Capabilities::of_current_context().obstacle; });
    } catch (const std::runtime_error& error) {
        obstacle = error.what();
    }
    probe.close();
    return obstacle;
}

void ShareGroup::provide_anchor(std::function<std::shared_ptr<Anchor>()> make) {
    const std::lock_guard lock(mutex_);
    make_anchor_ = std::move(make);
}

void ShareGroup::ensure_anchor() {
    const std::lock_guard lock(mutex_);
    if (!anchor_ && make_anchor_) anchor_ = make_anchor_();
}

std::shared_ptr<Anchor> ShareGroup::anchor() const {
    const std::lock_guard lock(mutex_);
    return anchor_;
}

void ShareGroup::drop_anchor_if(const std::function<bool(const Anchor&)>& condition) {
    const std::lock_guard lock(mutex_);
    if (anchor_ && condition(*anchor_)) std::exchange(anchor_, nullptr)->close();
}

void ShareGroup::add_tenant(const std::weak_ptr<StandIn>& tenant) {
    const std::lock_guard lock(mutex_);
    std::erase_if(tenants_, [](const auto& each) { return each.expired(); });
    tenants_.insert(tenant);
}

std::vector<std::shared_ptr<StandIn>> ShareGroup::tenants() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::shared_ptr<StandIn>> living;
    for (const auto& tenant : tenants_) {
        if (auto stand_in = tenant.lock()) living.push_back(std::move(stand_in));
    }
    return living;
}

}  // namespace stereoshim
