#pragma once

#include <pixman.h>

#include <span>
#include <utility>
#include <vector>

#include "shim/support/geometry.hpp"

namespace stereoshim::desktop {

/// A set of pixels. All regions here are in the desktop's coordinates.
class Region {
public:
    Region(const Rect& area = {}) {  // NOLINT(google-explicit-constructor): a rectangle is one.
        pixman_region32_init_rect(&region_, area.x, area.y, std::max(area.width, 0),
                                  std::max(area.height, 0));
    }
    Region(const Region& other) : Region() { pixman_region32_copy(&region_, &other.region_); }
    Region& operator=(Region other) {
        std::swap(region_, other.region_);
        return *this;
    }
    ~Region() { pixman_region32_fini(&region_); }

    void operator|=(const Region& other) {
        pixman_region32_union(&region_, &region_, &other.region_);
    }
    void operator&=(const Region& other) {
        pixman_region32_intersect(&region_, &region_, &other.region_);
    }
    void operator-=(const Region& other) {
        pixman_region32_subtract(&region_, &region_, &other.region_);
    }
    friend Region operator&(Region first, const Region& second) { return first &= second, first; }
    friend Region operator-(Region first, const Region& second) { return first -= second, first; }
    bool operator==(const Region& other) const { return rectangles() == other.rectangles(); }

    [[nodiscard]] bool empty() const { return !pixman_region32_not_empty(&region_); }

    [[nodiscard]] std::vector<Rect> rectangles() const {
        int count = 0;
        const pixman_box32_t* first = pixman_region32_rectangles(&region_, &count);
        std::vector<Rect> all;
        for (const pixman_box32_t& box : std::span(first, count)) all.push_back(rect_of(box));
        return all;
    }

    /// They cover it. Where each costs a request, one large one is cheaper than many.
    [[nodiscard]] std::vector<Rect> few_rectangles() const {
        const std::vector<Rect> all = rectangles();
        return all.size() <= 8 ? all : std::vector{rect_of(region_.extents)};
    }

private:
    static Rect rect_of(const pixman_box32_t& box) {
        return {box.x1, box.y1, box.x2 - box.x1, box.y2 - box.y1};
    }

    pixman_region32_t region_{};
};

}  // namespace stereoshim::desktop
