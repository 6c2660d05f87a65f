#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace stereoshim {

struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const Size&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] Rect moved(int right, int down) const {
        return {x + right, y + down, width, height};
    }
    [[nodiscard]] bool contains(const Rect& inner) const {
        return inner.x >= x && inner.y >= y && inner.x + inner.width <= x + width &&
               inner.y + inner.height <= y + height;
    }
    bool operator==(const Rect&) const = default;
};

inline Rect whole(Size size) { return {0, 0, size.width, size.height}; }

inline Rect intersection(const Rect& a, const Rect& b) {
    // Programs pass INT_MAX for "no limit", so the far edges need more bits.
    const auto overlap = [](std::int64_t start_a, int length_a, std::int64_t start_b,
                            int length_b) {
        const auto end = std::min(start_a + length_a, start_b + length_b);
        return static_cast<int>(std::max<std::int64_t>(end - std::max(start_a, start_b), 0));
    };
    return {std::max(a.x, b.x), std::max(a.y, b.y), overlap(a.x, a.width, b.x, b.width),
            overlap(a.y, a.height, b.y, b.height)};
}

/// The smallest that holds both. An empty one counts for nothing.
inline Rect around(const Rect& a, const Rect& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    const Point start{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {start.x, start.y, std::max(a.x + a.width, b.x + b.width) - start.x,
            std::max(a.y + a.height, b.y + b.height) - start.y};
}

}  // namespace stereoshim
