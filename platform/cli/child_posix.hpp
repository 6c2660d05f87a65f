#pragma once

#include <sys/types.h>

#include <functional>

#include "platform/cli/launch.hpp"

namespace stereoshim::cli {

/// Runs `become` in a child, with a private X server if `offscreen`. Signals that would end the
/// launcher go to the child, and end the launcher only after it has cleaned up.
std::unique_ptr<Child> supervise(const std::function<void()>& become, bool offscreen);

}  // namespace stereoshim::cli
