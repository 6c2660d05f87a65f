#include "shim/sources/primitive_run.hpp"

#include "shim/tracking/rewind.hpp"

namespace stereoshim::mono {

bool PrimitiveRun::admits(const Content& primitive, const Span& span, const Scenes& scenes) {
    if (!primitive.has_bounds() || (!joined_ && !has_room_to_rewind())) return false;
    const Footprint& footprint =
        state_.footprint.emplace(state_.projection->footprint(primitive.low, primitive.high));
    if (role_) {
        const Surroundings around = span.surroundings(state_, scenes);
        if (role_of(state_, primitive, around) != role_) return false;
        if (role_ != Role::flat && !around.has_relief && proves_relief(state_)) return false;
    }
    if (!joined_ || (footprint.is_in_view && !joined_->is_in_view)) {
        joined_ = footprint;
    } else if (footprint.is_in_view) {
        joined_->depths.add(footprint.depths);
    }
    return true;
}

}  // namespace stereoshim::mono
