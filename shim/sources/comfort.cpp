#include "shim/sources/comfort.hpp"

namespace stereoshim::mono {

Comfort::Comfort(const Projection& projection, const Taste& taste, const DepthRange& depths)
    : projection_(projection), taste_(taste), depths_(depths) {
    if (projection.kind() == Projection::Kind::unknown) {
        // With no camera known, the separation can only say how deep the scene is to look.
        taste_ = {{}, {}, taste.separation.value_or(taste.span)};
    } else if (projection.kind() == Projection::Kind::perspective && taste.convergence &&
               *taste.convergence <= 0) {
        taste_.convergence.reset();
    }
    if (depths.empty()) return;

    // A thin thing is not blown up to the whole span: its relief is sheared by 27 degrees at most.
    constexpr double strongest_shear = 0.5;
    const double screen = to_taste({0, depths.middle()}).screen;
    const double reach = std::max(screen - depths.nearest, depths.farthest - screen);
    const double gain =
        std::min({strongest_shear * projection.full_gain(screen), taste_.span / depths.length(),
                  (comfort_limit - tolerance()) / reach});
    ideal_ = to_taste({taste_.span > 0 ? std::max(gain, 0.) : 0, screen});
}

bool Comfort::accepts(const Parallax& parallax) const { return error_of(parallax) <= tolerance(); }

Parallax Comfort::nearest_to(const Parallax& shown) const {
    return with_error(accepts(shown) ? tolerance() : 0.9 * tolerance(), shown);
}

Parallax Comfort::step_from(const Parallax& shown) const {
    constexpr double gentle_step = 0.002;
    if (accepts(shown)) return to_taste(shown);
    const double bearable = std::max(comfort_limit - taste_.span / 2 - tolerance(), tolerance());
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
    if (error_of(from) <= error) return to_taste(from);
    const double kept = error / error_of(from);
    const double gain = std::lerp(ideal_.gain, from.gain, kept);
    if (!(gain > 0)) return ideal_;
    return to_taste({gain, ideal_.screen - kept * from.at(ideal_.screen) / gain});
}

Parallax Comfort::to_taste(Parallax parallax) const {
    if (taste_.convergence) parallax.screen = projection_.depth_at(*taste_.convergence);
    if (taste_.separation)
        parallax.gain = *taste_.separation * projection_.gain_per_separation(parallax.screen);
    return parallax;
}

}  // namespace stereoshim::mono
