#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <vector>

#include "shim/support/pixels.hpp"

/// The geometry of a stereo panorama, after P. Bourke: the eyes circle the viewpoint, and see each
/// column along its own tangent.
///
/// So every column, and toward the poles every row, has an eye position of its own. But a position
/// that is slightly off moves a thing only by the offset over its distance. Given the nearest
/// distance, one view can therefore serve a whole tile, and is then warped into place.
namespace stereoshim::panorama {

struct Range {
    double nearest = 0;
    double farthest = 0;
};

/// The nearest thing in each direction. `above` and `below` start 45 degrees from the horizon.
struct Clearance {
    double above = 0;
    double around = 0;
    double below = 0;
};

/// One pinhole view.
class View {
public:
    /// Along the -z of `axes`, through a window that lies at a distance of 1.
    View(const glm::dmat3& axes, glm::dvec2 lower_left, glm::dvec2 upper_right, Size size);

    [[nodiscard]] Size size() const { return size_; }

    /// It holds the turn too, which leaves eye space alone. Lights, highlights and fog are
    /// therefore the same in every tile. The eye is `eye_x` along the view's own x.
    [[nodiscard]] glm::dmat4 projection(double eye_x, const Range& range) const;

    /// Where a direction falls, in pixels from the lower left corner.
    [[nodiscard]] glm::dvec2 pixel_toward(const glm::dvec3& direction) const;

    /// The distance of the nearest thing in its depth buffer.
    [[nodiscard]] double nearest_in(const std::vector<float>& depths, const Range& range) const;

private:
    [[nodiscard]] Range planes_for(const Range& range) const;

    glm::dmat3 turn_;
    glm::dvec2 lower_left_;
    glm::dvec2 upper_right_;
    Size size_;
};

struct Tile {
    Rect area;  ///< In the panorama, from its top left.
    double share_of_separation;
    double focus;  ///< The separation over the distance at which the warp is exact.
    View view;
};

/// Six overlapping views from the viewpoint: up, down, and then four around.
std::vector<View> survey_views(Size panorama);

/// As few as keep the error under 0.4 pixels each way, for all that is 6 separations away or more.
std::vector<Tile> plan_tiles(Size panorama, double separation, Clearance clearance);

/// `rendered` is the tile's view, bottom row first. `side` is -1 for the left eye, and else 1.
void warp(const Tile& tile, int side, const ConstPixels& rendered, const Pixels& panorama);

}  // namespace stereoshim::panorama
