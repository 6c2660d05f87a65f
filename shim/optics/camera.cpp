#include "shim/optics/camera.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/trigonometric.hpp>

#include "shim/support/require.hpp"

namespace stereoshim::optics {
namespace {

bool is_perspective(const Camera& camera) { return camera.projection == STEREOSHIM_PERSPECTIVE; }

double sign_of(Side side) { return static_cast<int>(side); }

void check_mono_view(const Camera& camera) {
    const auto& [projection, left, right, bottom, top, z_near, z_far, separation, convergence] =
        camera;
    require(is_perspective(camera) || projection == STEREOSHIM_ORTHOGRAPHIC,
            "the projection must be perspective or orthographic");
    require(are_finite({right - left, top - bottom, z_far - z_near}),
            "the camera's planes must be finite numbers");
    require(left != right && bottom != top && z_near != z_far,
            "the camera's view has no width, height or depth");
    require(!is_perspective(camera) || (z_near > 0 && z_far > 0),
            "in perspective, z_near and z_far must be positive");
}

void check(const Camera& camera) {
    check_mono_view(camera);
    require(are_finite({camera.separation, camera.convergence}) && camera.separation >= 0,
            "separation and convergence must be finite numbers, and the first not negative");
    require(!is_perspective(camera) || camera.convergence > 0,
            "in perspective, the convergence must be positive");
}

double representable(double number) {
    require(std::isfinite(number), "the numbers are too far apart in size to give a result");
    return number;
}

}  // namespace

EyeView eye_view(const Camera& camera, Side side) {
    check(camera);
    const double half = sign_of(side) * camera.separation / 2;
    const double skew = is_perspective(camera) ? half * camera.z_near / camera.convergence : 0;
    return {representable(camera.left - skew),
            representable(camera.right - skew),
            camera.bottom,
            camera.top,
            camera.z_near,
            camera.z_far,
            is_perspective(camera) ? half : representable(half * camera.convergence),
            is_perspective(camera) ? 0 : half};
}

EyeMatrices eye_matrices(const Camera& camera, Side side) {
    const auto [left, right, bottom, top, z_near, z_far, eye_x, shear] = eye_view(camera, side);
    EyeMatrices matrices{is_perspective(camera)
                             ? glm::frustum(left, right, bottom, top, z_near, z_far)
                             : glm::ortho(left, right, bottom, top, z_near, z_far),
                         glm::dmat4(1)};
    matrices.view[2].x = -shear;
    matrices.view[3].x = -eye_x;
    const glm::dvec4 sums = matrices.projection * matrices.view * glm::dvec4(1);
    representable(sums.x + sums.y + sums.z);
    return matrices;
}

double parallax_at(const Camera& camera, double depth) {
    check(camera);
    const double share = camera.separation / (camera.right - camera.left);
    if (!is_perspective(camera)) {
        require(std::isfinite(depth), "the depth must be a finite number");
        return representable(share * (depth - camera.convergence));
    }
    require(depth > 0, "in perspective, the depth must be positive");
    return representable(share * camera.z_near * (1 / camera.convergence - 1 / depth));
}

double largest_parallax(double magnification, double focal_length, double separation,
                        double convergence, double farthest) {
    require(
        magnification > 0 && focal_length > 0 && separation >= 0 && convergence > 0 && farthest > 0,
        "the magnification and the lengths must be positive");
    return representable(magnification * focal_length * separation *
                         (1 / convergence - 1 / farthest));
}

double comfort_limit(double screen_width, double viewing_distance) {
    require(
        screen_width > 0 && viewing_distance > 0 && are_finite({screen_width, viewing_distance}),
        "the screen's width and the viewing distance must be positive");
    constexpr double widest_share = 0.03;
    constexpr double widest_angle = glm::radians(1.5);
    return std::min(widest_share, 2 * viewing_distance * std::tan(widest_angle / 2) / screen_width);
}

Camera fitted(Camera camera, double nearest, double farthest, double limit) {
    check_mono_view(camera);
    require(limit > 0 && limit <= 1, "the limit must be a share of the width, above 0");
    require(std::isfinite(nearest) && nearest <= farthest,
            "the nearest depth must be a number, and no greater than the farthest");
    require(is_perspective(camera) ? nearest > 0 : std::isfinite(farthest),
            "depths must be positive in perspective, and else finite");

    // Parallax is linear in depth, or in its inverse, and so is equal on both sides of this.
    camera.convergence =
        is_perspective(camera) ? 2 / (1 / nearest + 1 / farthest) : (nearest + farthest) / 2;
    // Eyes more than about 6 degrees apart see shapes that differ too much to fuse.
    camera.separation = 0.1 * (is_perspective(camera) ? camera.convergence : 1);
    camera.separation *= limit / std::max(std::abs(parallax_at(camera, farthest)), limit);
    return camera;
}

ClippedViewport clipped_viewport(const Camera& camera, Side side, const StereoshimRect& area) {
    require(is_perspective(camera), "moving the viewports gives depth in perspective only");
    constexpr int reach = INT_MAX / 4;
    require(area.width > 0 && area.height > 0 && area.width < reach && area.x > -reach &&
                area.x < reach,
            "the area is empty, or out of range");
    // Symmetric frusta put infinity on the screen, and this is how far it belongs behind.
    const double shift = std::round(parallax_at(camera, HUGE_VAL) * area.width);
    require(std::abs(shift) < area.width, "the eyes are so far apart that their views do not meet");

    const int to_the_left = static_cast<int>(shift) / 2;
    const int to_the_right = static_cast<int>(shift) - to_the_left;
    ClippedViewport result{area, area};
    result.viewport.x += side == Side::left ? -to_the_left : to_the_right;
    result.clip.x += std::max(-to_the_left, to_the_right);
    result.clip.width -= std::abs(to_the_left + to_the_right);
    return result;
}

glm::dvec2 place_point(const StereoshimDrawing& drawing, Side side, glm::dvec2 point,
                       double depth) {
    const auto& [center_x, center_y, reference, vanishing, parallax] = drawing;
    require(
        are_finite({center_x, center_y, reference, vanishing, parallax, point.x, point.y, depth}),
        "the drawing and the point must be finite numbers");
    require(reference != vanishing, "the reference and vanishing depths must differ");
    const double recession = (depth - reference) / (vanishing - reference);
    require(recession <= 1, "the point lies beyond the vanishing depth");

    point += (glm::dvec2(center_x, center_y) - point) * recession;
    return {representable(point.x + sign_of(side) * parallax / 2 * recession),
            representable(point.y)};
}

}  // namespace stereoshim::optics
