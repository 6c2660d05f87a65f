#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include "shim/present/desktop.hpp"

namespace stereoshim {

/// Follows the real pointer over a window, for outputs that must draw their own. It polls, because
/// listening for motion could keep the events from the program.
class PointerFollower {
public:
    enum class Need { none, drawn, drawn_and_hidden };

    explicit PointerFollower(ProgramWindow& window) : window_(window) {}
    PointerFollower(const PointerFollower&) = delete;
    PointerFollower& operator=(const PointerFollower&) = delete;
    ~PointerFollower() { hide(false); }

    /// `area` is the window's on the desktop. Returns when to call it again, short of news.
    Deadline update(Need need, const Rect& area, bool has_news);

    /// From 0 to 1 across and down the window. Empty while there is nothing to draw.
    [[nodiscard]] std::optional<glm::dvec2> place() const { return place_; }

private:
    void hide(bool hidden);

    ProgramWindow& window_;
    Need need_ = Need::none;
    std::optional<Point> last_seen_;
    std::optional<Instant> last_move_;
    std::optional<Instant> last_inside_;
    std::optional<glm::dvec2> place_;
    Deadline next_look_;
    bool hidden_ = false;
};

}  // namespace stereoshim
