#pragma once

#include <chrono>
#include <memory>
#include <utility>

#include "shim/images/share_group.hpp"

namespace stereoshim {

/// Marks the end of one context's drawing, for another context of the group to wait on.
class Fence {
public:
    explicit Fence(std::shared_ptr<ShareGroup> group)
        : group_(std::move(group)), sync_(gl::FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {}
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence() {
        if (sync_) group_->objects().drop(sync_);
    }

    /// Blocks the calling thread.
    void wait() const {
        constexpr std::chrono::nanoseconds hung_driver = std::chrono::seconds(30);
        if (sync_) gl::ClientWaitSync(sync_, 0, hung_driver.count());
    }

    [[nodiscard]] bool has_passed() const {
        return !sync_ || gl::ClientWaitSync(sync_, 0, 0) != GL_TIMEOUT_EXPIRED;
    }

    /// Holds back the current context's later commands, and returns at once.
    void wait_in_driver() const {
        if (sync_) gl::WaitSync(sync_, 0, GL_TIMEOUT_IGNORED);
    }

private:
    std::shared_ptr<ShareGroup> group_;
    GLsync sync_;
};

}  // namespace stereoshim
