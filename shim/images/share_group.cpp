#include "shim/images/share_group.hpp"

#include <utility>

namespace stereoshim {

void ShareGroup::provide_hidden_context(MakeHiddenContext make) {
    const std::lock_guard lock(mutex_);
    make_hidden_context_ = std::move(make);
}

void ShareGroup::ensure_hidden_context() {
    const std::lock_guard lock(mutex_);
    if (!hidden_context_ && make_hidden_context_) hidden_context_ = make_hidden_context_();
}

std::shared_ptr<HiddenContext> ShareGroup::hidden_context() const {
    const std::lock_guard lock(mutex_);
    return hidden_context_;
}

void ShareGroup::close_hidden_context() {
    std::unique_lock lock(mutex_);
    const auto closing = std::exchange(hidden_context_, nullptr);
    make_hidden_context_ = nullptr;
    lock.unlock();
    if (closing) closing->close();
}

void ShareGroup::add_owner(const std::weak_ptr<ImageOwner>& owner) {
    const std::lock_guard lock(mutex_);
    std::erase_if(owners_, [](const auto& each) { return each.expired(); });
    owners_.insert(owner);
}

void ShareGroup::add_reserve(const std::weak_ptr<Reserve>& reserve) {
    const std::lock_guard lock(mutex_);
    std::erase_if(reserves_, [](const auto& each) { return each.expired(); });
    reserves_.insert(reserve);
}

void ShareGroup::give_back_reserves() {
    std::unique_lock lock(mutex_);
    const auto reserves = reserves_;
    lock.unlock();
    for (const auto& each : reserves) {
        if (const auto reserve = each.lock()) reserve->give_back();
    }
}

void ShareGroup::end() {
    std::unique_lock lock(mutex_);
    const auto owners = std::exchange(owners_, {});
    lock.unlock();
    for (const auto& each : owners) {
        if (const auto owner = each.lock()) owner->save_images_from(*this);
    }
    close_hidden_context();
}

}  // namespace stereoshim
