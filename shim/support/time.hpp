#pragma once

#include <chrono>
#include <optional>

namespace stereoshim {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;
using Seconds = std::chrono::duration<double>;

inline Instant after(Instant start, Seconds span) {
    return start + std::chrono::round<Clock::duration>(span);
}

/// Empty stands for never.
using Deadline = std::optional<Instant>;

inline Deadline earlier(Deadline a, Deadline b) { return !a || (b && *b < *a) ? b : a; }

}  // namespace stereoshim
