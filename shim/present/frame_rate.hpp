#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>

#include "shim/support/time.hpp"

namespace stereoshim {

/// Counts a window's frames, and measures their rate over the last two seconds.
class FrameRate {
public:
    void note(Instant frame) {
        ++frames_;
        recent_.push_back(frame);
        while (frame - recent_.front() > span) recent_.pop_front();
    }

    [[nodiscard]] std::int64_t frames() const { return frames_; }

    [[nodiscard]] double at(Instant now) const {
        const auto first = std::ranges::lower_bound(recent_, after(now, -span));
        const auto intervals = recent_.end() - first - 1;
        return intervals > 0 ? intervals / Seconds(now - *first).count() : 0;
    }

    [[nodiscard]] bool is_animation() const {
        constexpr int frames = 4;
        return recent_.size() >= frames && recent_.back() - recent_.end()[-frames] < Seconds(0.5);
    }

private:
    static constexpr Seconds span{2};

    std::int64_t frames_ = 0;
    std::deque<Instant> recent_;
};

}  // namespace stereoshim
