#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <optional>

#include "shim/gl/api.hpp"

namespace stereoshim::mono {

inline std::array<GLfloat, 4> raster_position() {
    std::array<GLfloat, 4> position{};
    gl::GetFloatv(GL_CURRENT_RASTER_POSITION, position.data());
    return position;
}

/// The last few raster positions, and how many pixels the right eye shifts each. Its z and w tell
/// one after the attribute stack has brought it back, and bitmaps have moved it.
class RasterPoints {
public:
    /// With no shift if it lies in no scene.
    void note_current(std::optional<int> shift) {
        constexpr std::size_t most_points = 16;  // As deep as the attribute stack.
        const auto [x, y, z, w] = raster_position();
        points_.push_front({z, w, shift});
        if (points_.size() > most_points) points_.pop_back();
    }

    [[nodiscard]] std::optional<int> shift_of_current() const {
        if (points_.empty()) return std::nullopt;
        const auto [x, y, z, w] = raster_position();
        const auto found = std::ranges::find_if(
            points_, [z = z, w = w](const Point& each) { return each.z == z && each.w == w; });
        return found == points_.end() ? std::nullopt : found->shift;
    }

private:
    struct Point {
        GLfloat z = 0;
        GLfloat w = 0;
        std::optional<int> shift;
    };

    std::deque<Point> points_;  ///< Newest first.
};

}  // namespace stereoshim::mono
