#pragma once

#include <memory>
#include <string>

#include "shim/support/geometry.hpp"
#include "stereoshim/offscreen.h"

/// Each platform derives from it, and defines the function below. Failures are api::Refusal.
struct StereoshimOffscreen {
    StereoshimOffscreen() = default;
    StereoshimOffscreen(const StereoshimOffscreen&) = delete;
    StereoshimOffscreen& operator=(const StereoshimOffscreen&) = delete;
    virtual ~StereoshimOffscreen() = default;

    virtual void make_current() = 0;
    /// Does nothing unless it is current on this thread.
    virtual void release() = 0;

    std::string device = "default";
};

namespace stereoshim::api {

enum class Profile { legacy, core };

std::unique_ptr<StereoshimOffscreen> create_offscreen(Size size, Profile profile);

/// On this thread. This one is the same on every platform.
bool is_offscreen_in_use();

}  // namespace stereoshim::api
