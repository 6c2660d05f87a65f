#pragma once

#include <optional>

#include <glm/mat4x4.hpp>

#include <glm/glm.hpp>
#include "shim/optics/depth.hpp"
#include "shim/support/geometry.hpp"

namespace stereoshim::mono {

/// How the program uses the depth buffer.
struct DepthUse {
    double at_near_plane = 0;  ///< As in glDepthRange.
    double at_far_plane = 1;
    bool is_reversed = false;  ///< Greater values are nearer.
};

/// Where something with known bounds appears.
struct Footprint {
    /// Of the ellipsoid in its box. What reaches the camera is infinitely near.
    DepthRange depths;
    bool is_in_view = false;
    bool faces_screen = false;  ///< All of it is at one depth.
    bool fills_view = false;
};

/// What the fixed pipeline's matrices say of the camera, however they were built.
class Projection {
public:
    enum class Kind { perspective, orthographic, unknown };

    /// Empty if the matrices leave no depth.
    static std::optional<Projection> of(const glm::dmat4& projection, const glm::dmat4& modelview,
                                        const DepthUse& use);
    /// For shaders with matrices of their own. Its depths are those of the depth buffer.
    static Projection unknown(const DepthUse& use);

    [[nodiscard]] Kind kind() const { return kind_; }
    /// Whether depths under one mean the same under the other.
    [[nodiscard]] bool shares_depths_with(const Projection& other) const;
    /// Empty if the depth buffer does not give depth, as with an oblique near plane.
    [[nodiscard]] const std::optional<DepthScale>& scale() const { return scale_; }

    /// Some programs put their perspective in the modelview matrix.
    [[nodiscard]] bool is_in_modelview() const { return is_in_modelview_; }
    /// What to load in place of that matrix, or else of the projection matrix.
    [[nodiscard]] glm::dmat4 for_right_eye(const Parallax& parallax) const;

    /// These convert to and from the settings' convergence and separation.
    [[nodiscard]] double depth_at(double distance) const;
    [[nodiscard]] double distance_at(double depth) const;
    [[nodiscard]] double gain_per_separation(double screen) const;
    /// The gain at which a step in depth moves a point as far as the same step sideways.
    [[nodiscard]] double full_gain(double screen) const;

    /// Of the box between two corners, in object space.
    [[nodiscard]] Footprint footprint(const glm::dvec3& low, const glm::dvec3& high) const;
    /// The depths that a scene probably has, if this is the first thing drawn in it.
    [[nodiscard]] DepthRange guess(const std::optional<Footprint>& first) const;

    /// The rest concern orthographic views. Whether the object's xy plane is turned from the
    /// screen.
    [[nodiscard]] bool is_tilted() const;
    /// Whether its units are pixels.
    [[nodiscard]] bool is_in_pixels(Size viewport) const;
    /// Whether it clips at -1 and 1, as gluOrtho2D and the identity do.
    [[nodiscard]] bool has_unit_depth() const;

private:
    Projection() = default;
    void take_perspective(const DepthUse& use);
    void take_orthographic(const DepthUse& use);

    Kind kind_ = Kind::unknown;
    bool is_in_modelview_ = false;
    glm::dmat4 projection_{1};
    glm::dmat4 modelview_{1};
    /// The rows that take a point from eye space to clip space, or from object space if the
    /// perspective is in the modelview matrix. `depth_` gives its depth times w.
    glm::dvec4 x_{0}, y_{0}, z_{0}, w_{0}, depth_{0};
    DepthRange between_planes_;
    std::optional<DepthScale> scale_;
};

}  // namespace stereoshim::mono
