#include "shim/present/pointer_follower.hpp"

#include <utility>

namespace stereoshim {

Deadline PointerFollower::update(Need need, const Rect& area, bool has_news) {
    const Instant now = Clock::now();
    const bool is_due = next_look_ && now >= *next_look_;
    if (std::exchange(need_, need) == need && !has_news && !is_due) return next_look_;
    place_.reset();
    next_look_.reset();
    if (need == Need::none) {
        hide(false);
        return next_look_;
    }

    const auto [at, is_over_window] = window_.pointer();
    if (std::exchange(last_seen_, at).value_or(at) != at) last_move_ = now;
    const bool inside = is_over_window && area.contains({at.x, at.y, 1, 1});
    if (inside) last_inside_ = now;
    // A pointer that merely lay where the window opened is not in use, and would spoil the picture.
    if (inside && last_move_) {
        place_ =
            (glm::dvec2(at.x - area.x, at.y - area.y) + 0.5) / glm::dvec2(area.width, area.height);
    }
    hide(place_ && need == Need::drawn_and_hidden);

    // During a drag that has left the window, we would not hear of its return.
    if (last_inside_ && now - *last_inside_ < Seconds(5)) {
        const bool moving = last_move_ && now - *last_move_ < Seconds(1);
        next_look_ = after(now, Seconds(moving ? 0.01 : 0.1));
    }
    return next_look_;
}

void PointerFollower::hide(bool hidden) {
    if (std::exchange(hidden_, hidden) || hidden) window_.hide_pointer(hidden);
}

}  // namespace stereoshim
