#include "shim/buffers/share_group.hpp"

#include <utility>

namespace stereoshim {

void ShareGroup::ensure_anchor(const std::function<std::shared_ptr<Anchor>()>& make) {
    const std::lock_guard lock(mutex_);
    if (!anchor_) anchor_ = make();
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
