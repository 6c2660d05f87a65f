#pragma once

#include <optional>
#include <span>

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
    int bits = 24;
};

/// What the right eye adds to a vertex's x in clip space.
struct ClipShift {
    double per_z = 0;
    double per_w = 0;
    double constant = 0;
};

/// Where a shader has put some vertices, in clip space.
struct ClipSample {
    std::span<const glm::vec4> positions;
    std::size_t per_primitive = 3;

    /// Then they have passed through no perspective.
    [[nodiscard]] bool has_unit_w() const;
};

/// Where something with known bounds appears.
struct Footprint {
    /// Of the ellipsoid in its box. What reaches the camera is infinitely near.
    DepthRange depths;
    bool is_in_view = false;
    bool faces_screen = false;  ///< Each primitive is at one depth.
    bool fills_view = false;
    bool is_on_clip_plane = false;  ///< Where programs put what lies over or behind everything.
};

/// What the fixed pipeline's matrices, or a shader's results, say of the camera.
class Projection {
public:
    enum class Kind { perspective, orthographic, unknown };

    /// Empty if the matrices leave no depth.
    static std::optional<Projection> of(const glm::dmat4& projection, const glm::dmat4& modelview,
                                        const DepthUse& use);
    /// The perspective in which a shader has placed these vertices.
    static Projection fitted(const ClipSample& sample, const DepthUse& use);
    /// For a camera with no known units. Its depths are the z of device coordinates.
    static Projection unknown(const DepthUse& use);
    /// The same camera with another depth range.
    [[nodiscard]] Projection under(const DepthUse& use) const;

    [[nodiscard]] Kind kind() const { return kind_; }
    /// Whether depths under one mean the same under the other.
    [[nodiscard]] bool shares_depths_with(const Projection& other) const;
    /// Empty if the depth buffer does not give depth, as with an oblique near plane.
    [[nodiscard]] const std::optional<DepthScale>& scale() const { return scale_; }

    /// Whether that scale is a mere guess, for want of vertices at two distances.
    [[nodiscard]] bool is_provisional() const {
        return device_scale_ && device_scale_->uncertainty > 1;
    }

    [[nodiscard]] ClipShift shift_for(const Parallax& parallax) const;
    /// The same for vertices that the program has projected itself, so that only z tells their
    /// depth.
    [[nodiscard]] ClipShift shift_by_z_for(const Parallax& parallax) const;
    /// Some programs put their perspective in the modelview matrix.
    [[nodiscard]] bool is_in_modelview() const { return is_in_modelview_; }
    /// What to load in place of that matrix, or else of the projection matrix.
    [[nodiscard]] glm::dmat4 for_right_eye(const ClipShift& shift) const;

    /// These convert to and from the settings' convergence and separation.
    [[nodiscard]] double depth_at(double distance) const;
    [[nodiscard]] double distance_at(double depth) const;
    [[nodiscard]] double gain_per_separation(double screen) const;
    /// The gain at which a step in depth moves a point as far as the same step sideways.
    [[nodiscard]] double full_gain(double screen) const;

    /// Of the box between two corners, in object space.
    [[nodiscard]] Footprint footprint(const glm::dvec3& low, const glm::dvec3& high) const;
    [[nodiscard]] Footprint footprint(const ClipSample& sample) const;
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
    void take_device_scale(const DepthScale& scale, const DepthUse& use);
    [[nodiscard]] bool is_on_near_plane(double depth) const;

    Kind kind_ = Kind::unknown;
    bool is_in_modelview_ = false;
    glm::dmat4 projection_{1};
    glm::dmat4 modelview_{1};
    /// The rows that take a point from eye space to clip space, or from object space if the
    /// perspective is in the modelview matrix. `depth_` gives its depth times w.
    glm::dvec4 x_{0}, y_{0}, z_{0}, w_{0}, depth_{0};
    DepthRange between_planes_;
    std::optional<DepthScale> device_scale_;  ///< From the z of device coordinates.
    std::optional<DepthScale> scale_;
    int depth_bits_ = 24;
};

}  // namespace stereoshim::mono
