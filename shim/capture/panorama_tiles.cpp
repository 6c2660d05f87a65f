#include "shim/capture/panorama_tiles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numbers>

namespace stereoshim::panorama {
namespace {

using std::numbers::pi;

constexpr double full_separation_up_to = pi / 4;
constexpr double no_separation_from = pi * 7 / 16;
constexpr double tolerance = 0.4;  // In pixels.
/// A wider view spends its pixels unevenly.
constexpr double widest_tile = pi / 8;

/// The angles of pixels' middles. A coordinate may lie between two pixels.
struct Sphere {
    Size size;

    [[nodiscard]] double pixel() const { return pi / size.height; }
    [[nodiscard]] double longitude(double column) const { return (column + 0.5) * pixel() - pi; }
    [[nodiscard]] double latitude(double row) const { return pi / 2 - (row + 0.5) * pixel(); }
};

glm::dvec3 direction_at(double longitude, double latitude) {
    return {std::sin(longitude) * std::cos(latitude), std::sin(latitude),
            -std::cos(longitude) * std::cos(latitude)};
}

glm::dmat3 axes_toward(double longitude, double latitude) {
    const glm::dvec3 right(std::cos(longitude), 0, std::sin(longitude));
    const glm::dvec3 ahead = direction_at(longitude, latitude);
    return {right, cross(right, ahead), -ahead};
}

/// The share of the separation at a latitude. Without it the poles could not be looked at.
double taper(double latitude) {
    return std::clamp(
        (no_separation_from - std::abs(latitude)) / (no_separation_from - full_separation_up_to),
        0.0, 1.0);
}

/// The view that just holds an area, with as many pixels as the panorama has there.
View view_of(const Sphere& sphere, const Rect& area) {
    const double top = sphere.latitude(area.y);
    const double bottom = sphere.latitude(area.y + area.height - 1);
    const double half_width = (area.width - 1) * sphere.pixel() / 2;
    const glm::dmat3 turn = transpose(axes_toward(0, (top + bottom) / 2));
    glm::dvec2 low(HUGE_VAL);
    glm::dvec2 high(-HUGE_VAL);
    for (const double latitude : {top, bottom}) {
        for (const double longitude : {-half_width, 0.0, half_width}) {
            const glm::dvec3 seen = turn * direction_at(longitude, latitude);
            low = min(low, glm::dvec2(seen) / -seen.z);
            high = max(high, glm::dvec2(seen) / -seen.z);
        }
    }
    // Columns crowd together without limit at a pole.
    const double crowding = std::max(std::min(std::cos(top), std::cos(bottom)), 1.0 / 16);
    const glm::dvec2 pixel(sphere.pixel() * crowding, sphere.pixel());
    const glm::dvec2 margin = 2.5 * pixel;
    const glm::dvec2 count = ceil((high - low + 2.0 * margin) / pixel);
    return {axes_toward(sphere.longitude(area.x) + half_width, (top + bottom) / 2),
            low - margin,
            low - margin + count * pixel,
            {static_cast<int>(count.x), static_cast<int>(count.y)}};
}

/// What a part of the scene asks of the tiles, in inverse separations.
struct Nearness {
    double focus;
    double spread;  ///< How far from the focus anything lies.
};

Nearness nearness_of(double distance, double separation) {
    // Nearer things cannot be fused. And something may be there that has left no depth.
    const double nearest = 1 / std::clamp(separation > 0 ? distance / separation : 32, 3.0, 32.0);
    // The horizon is exact while that is cheap. Halfway to the nearest thing, a quarter of the
    // tiles will do.
    const double focus = std::clamp(nearest - 1.0 / 24, 0.0, nearest / 2);
    return {focus, std::min(nearest - focus, 1.0 / 12)};
}

/// Rows of one hemisphere, from the pole down, that share a distance between the eyes.
struct Ring {
    int rows;
    int tiles;
    double share_of_separation;
};

Ring ring_from(const Sphere& sphere, int first_row, int end_row, const Nearness& nearness) {
    const double top = sphere.latitude(first_row);
    // How many pixels a thing may move, when the eye does by half the separation.
    const double reach = nearness.spread / 2 / sphere.pixel();
    const auto fits = [&](double bottom) {
        const double off_sideways = (taper(bottom) - taper(top)) / 2 * reach;
        const bool same_zone = (top > full_separation_up_to) == (bottom > full_separation_up_to);
        const double narrowest = std::cos(std::min(top, no_separation_from));
        return off_sideways / narrowest <= tolerance && top - bottom < widest_tile && same_zone;
    };
    int last_row = first_row;
    while (last_row + 1 < end_row && fits(sphere.latitude(last_row + 1))) ++last_row;
    const double share = (taper(top) + taper(sphere.latitude(last_row))) / 2;

    // At a tile's side, the eye is off along the line of sight, which lifts what is off the
    // horizon.
    const double tiles = pi * share * reach * std::sin(top) / tolerance;
    const double needed = std::ceil(std::max(tiles, 2 * pi / widest_tile));
    return {last_row - first_row + 1, static_cast<int>(std::min<double>(needed, sphere.size.width)),
            share};
}

Pixel sample(const ConstPixels& picture, glm::dvec2 place) {
    const int x =
        std::clamp(static_cast<int>(place.x * 256) - 128, 0, (picture.size.width - 1) * 256 - 1);
    const int y =
        std::clamp(static_cast<int>(place.y * 256) - 128, 0, (picture.size.height - 1) * 256 - 1);
    const auto along = [&](int row) {
        std::array<Pixel, 2> pair{};
        std::memcpy(pair.data(), picture.row(row) + x / 256 * sizeof(Pixel), sizeof pair);
        return blend(pair[0], pair[1], x % 256);
    };
    return blend(along(y / 256), along(y / 256 + 1), y % 256);
}

}  // namespace

View::View(const glm::dmat3& axes, glm::dvec2 lower_left, glm::dvec2 upper_right, Size size)
    : turn_(transpose(axes)), lower_left_(lower_left), upper_right_(upper_right), size_(size) {}

/// In the corners a distance lies at less depth than in the middle.
Range View::planes_for(const Range& range) const {
    const glm::dvec2 corner = max(abs(lower_left_), abs(upper_right_));
    return {range.nearest / length(glm::dvec3(corner, 1)), range.farthest};
}

glm::dmat4 View::projection(double eye_x, const Range& range) const {
    const auto [z_near, z_far] = planes_for(range);
    const glm::dvec2 low = lower_left_ * z_near;
    const glm::dvec2 high = upper_right_ * z_near;
    glm::dmat4 camera(turn_);
    camera[3].x = -eye_x;
    return glm::frustum(low.x, high.x, low.y, high.y, z_near, z_far) * camera;
}

glm::dvec2 View::pixel_toward(const glm::dvec3& direction) const {
    const glm::dvec3 seen = turn_ * direction;
    return (glm::dvec2(seen) / -seen.z - lower_left_) / (upper_right_ - lower_left_) *
           glm::dvec2(size_.width, size_.height);
}

double View::nearest_in(const std::vector<float>& depths, const Range& range) const {
    const auto [z_near, z_far] = planes_for(range);
    const glm::dvec2 pixel = (upper_right_ - lower_left_) / glm::dvec2(size_.width, size_.height);
    double nearest = HUGE_VAL;
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
            const double stored = depths[y * size_.width + x];
            if (stored >= 1) continue;
            const double depth = z_near * z_far / (z_far - stored * (z_far - z_near));
            const glm::dvec3 ray(lower_left_ + glm::dvec2(x, y) * pixel, 1);
            nearest = std::min(nearest, depth * length(ray));
        }
    }
    return nearest;
}

std::vector<View> survey_views(Size panorama) {
    const int side = std::clamp(panorama.width / 4, 128, 512);
    const glm::dvec2 corner(1.1);
    std::vector<View> views;
    for (const auto& [quarters_around, quarters_up] :
         {std::pair(0, 1), {0, -1}, {0, 0}, {1, 0}, {2, 0}, {3, 0}}) {
        views.emplace_back(axes_toward(quarters_around * pi / 2, quarters_up * pi / 2), -corner,
                           corner, Size{side, side});
    }
    return views;
}

std::vector<Tile> plan_tiles(Size panorama, double separation, Clearance clearance) {
    const Sphere sphere{panorama};
    std::vector<Tile> tiles;
    for (const bool north : {true, false}) {
        const int rows = (panorama.height + north) / 2;
        const double polar = north ? clearance.above : clearance.below;
        for (int row = 0; row < rows;) {
            const bool is_polar = sphere.latitude(row) > full_separation_up_to;
            const Nearness nearness = nearness_of(is_polar ? polar : clearance.around, separation);
            const Ring ring = ring_from(sphere, row, rows, nearness);
            const int top = north ? row : panorama.height - row - ring.rows;
            for (int index = 0; index < ring.tiles; ++index) {
                const int left = panorama.width * index / ring.tiles;
                const int right = panorama.width * (index + 1) / ring.tiles;
                const Rect area{left, top, right - left, ring.rows};
                tiles.push_back(
                    {area, ring.share_of_separation, nearness.focus, view_of(sphere, area)});
            }
            row += ring.rows;
        }
    }
    return tiles;
}

void warp(const Tile& tile, int side, const ConstPixels& rendered, const Pixels& panorama) {
    const Sphere sphere{panorama.size};
    const Rect& area = tile.area;
    std::vector<glm::dvec3> on_horizon(area.width);
    for (int x = 0; x < area.width; ++x) {
        on_horizon[x] = direction_at(sphere.longitude(area.x + x), 0);
    }
    // Lengths are in units of the focus' distance.
    const double radius = side * tile.focus / 2;
    const double middle = sphere.longitude(area.x + (area.width - 1) / 2.0);
    const glm::dvec3 tiles_eye = radius * tile.share_of_separation * axes_toward(middle, 0)[0];
    for (int y = area.y; y < area.y + area.height; ++y) {
        const double latitude = sphere.latitude(y);
        const double across = std::cos(latitude);
        const double sideways = radius * taper(latitude);
        const glm::dvec3 rise = glm::dvec3(0, std::sin(latitude), 0) - tiles_eye;
        Pixel* out = reinterpret_cast<Pixel*>(panorama.row(y)) + area.x;
        for (const glm::dvec3& ahead : on_horizon) {
            const glm::dvec3 own_eye = sideways * glm::dvec3(-ahead.z, 0, ahead.x);
            *out++ = sample(rendered, tile.view.pixel_toward(own_eye + across * ahead + rise));
        }
    }
}

}  // namespace stereoshim::panorama
