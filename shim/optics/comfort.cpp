#include "shim/optics/comfort.hpp"

namespace stereoshim::mono {

Comfort::Comfort(const Projection& projection, const DepthSettings& wanted,
                 const DepthRange& depths)
    : projection_(projection), wanted_(wanted), depths_(depths) {
    if (projection.kind() == Projection::Kind::unknown) {
        // With no camera known, the separation can only say how deep the scene is to look.
        wanted_ = {{}, {}, wanted.separation.value_or(wanted.span)};
    } else if (projection.kind() == Projection::Kind::perspective && wanted.convergence &&
               *wanted.convergence <= 0) {
        wanted_.convergence.reset();
    }
    if (depths.empty()) return;

    // A thin thing is not blown up to the whole span: its relief is sheared by 27 degrees at most.
    constexpr double strongest_shear = 0.5;
    const double screen = with_fixed_settings({0, depths.middle()}).screen;
    const double reach = std::max(screen - depths.nearest, depths.farthest - screen);
    const double gain =
        std::min({strongest_shear * projection.full_gain(screen), wanted_.span / depths.length(),
                  (comfort_limit - tolerance()) / reach});
    ideal_ = with_fixed_settings({wanted_.span > 0 ? std::max(gain, 0.) : 0, screen});
}

bool Comfort::accepts(const Parallax& parallax) const { return error_of(parallax) <= tolerance(); }

Parallax Comfort::nearest_to(const Parallax& shown) const {
    return with_error(accepts(shown) ? tolerance() : 0.9 * tolerance(), shown);
}

Parallax Comfort::step_from(const Parallax& shown) const {
    constexpr double gentle_step = 0.002;
    if (accepts(shown)) return with_fixed_settings(shown);
    const double bearable = std::max(comfort_limit - wanted_.span / 2 - tolerance(), tolerance());
    return with_error(std::clamp(error_of(shown) - gentle_step, 0.9 * tolerance(), bearable),
                      shown);
}

double Comfort::error_of(const Parallax& parallax) const {
    if (depths_.empty()) return 0;
    return std::max(std::abs(parallax.at(depths_.nearest) - ideal_.at(depths_.nearest)),
                    std::abs(parallax.at(depths_.farthest) - ideal_.at(depths_.farthest)));
}

/// Moves toward the ideal until no more than `error` is left.
Parallax Comfort::with_error(double error, const Parallax& from) const {
    if (error_of(from) <= error) return with_fixed_settings(from);
    const double kept = error / error_of(from);
    const double gain = std::lerp(ideal_.gain, from.gain, kept);
    if (!(gain > 0)) return ideal_;
    return with_fixed_settings({gain, ideal_.screen - kept * from.at(ideal_.screen) / gain});
}

Parallax Comfort::with_fixed_settings(Parallax parallax) const {
    if (wanted_.convergence) parallax.screen = projection_.depth_at(*wanted_.convergence);
    if (wanted_.separation)
        parallax.gain = *wanted_.separation * projection_.gain_per_separation(parallax.screen);
    return parallax;
}

}  // namespace stereoshim::mono
