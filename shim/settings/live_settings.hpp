#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "shim/settings/settings.hpp"

namespace stereoshim {

/// Settings that the user may change while the program runs. Any thread may use them.
class LiveSettings {
public:
    explicit LiveSettings(Settings at_start) : at_start_(std::move(at_start)) {}

    [[nodiscard]] const Settings& at_start() const { return at_start_; }

    /// A copy that never changes. Each change makes a new one.
    [[nodiscard]] std::shared_ptr<const Settings> current() const {
        const std::lock_guard lock(mutex_);
        return current_;
    }

    void replace(Settings settings) {
        const std::lock_guard lock(mutex_);
        current_ = std::make_shared<Settings>(std::move(settings));
    }

private:
    const Settings at_start_;
    mutable std::mutex mutex_;
    std::shared_ptr<const Settings> current_ = std::make_shared<Settings>(at_start_);
};

}  // namespace stereoshim
