#pragma once

#include <optional>

#include "shim/optics/projection.hpp"

/// Chooses the parallax of a scene. All shares are of the viewport's width.
namespace stereoshim::mono {

inline constexpr double comfort_limit = 0.03;     ///< On either side of the screen.
inline constexpr double comfortable_span = 0.03;  ///< From nearest to farthest.

/// What the user has asked for.
struct DepthSettings {
    std::optional<double> separation;
    std::optional<double> convergence;
    double span = comfortable_span;

    [[nodiscard]] bool leaves_a_choice() const { return !separation || !convergence; }
    bool operator==(const DepthSettings&) const = default;
};

class Comfort {
public:
    /// `depths` are those in view.
    Comfort(const Projection& projection, const DepthSettings& wanted, const DepthRange& depths);

    /// Has the middle of the depths at the screen.
    [[nodiscard]] const Parallax& ideal() const { return ideal_; }

    /// Anything close to the ideal will do, so that a still scene stays still.
    [[nodiscard]] bool accepts(const Parallax& parallax) const;
    /// Whether it is close enough that a true second view is better than a warp to the ideal.
    [[nodiscard]] bool tolerates(const Parallax& parallax) const {
        return error_of(parallax) <= 3 * tolerance();
    }
    /// The acceptable parallax that is closest to `shown`.
    [[nodiscard]] Parallax nearest_to(const Parallax& shown) const;
    /// One frame's step toward that. It is a long one only where `shown` is uncomfortable.
    [[nodiscard]] Parallax step_from(const Parallax& shown) const;

private:
    [[nodiscard]] double tolerance() const { return 0.12 * wanted_.span; }
    [[nodiscard]] double error_of(const Parallax& parallax) const;
    [[nodiscard]] Parallax with_error(double error, const Parallax& from) const;
    [[nodiscard]] Parallax with_fixed_settings(Parallax parallax) const;

    Projection projection_;
    DepthSettings wanted_;
    DepthRange depths_;
    Parallax ideal_;
};

}  // namespace stereoshim::mono
