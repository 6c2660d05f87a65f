#pragma once

#include "shim/sources/draw_state.hpp"

/// Tells the program's views of its scene from its other offscreen pictures, such as shadow maps,
/// which must be the same for both eyes.
namespace stereoshim::mono {

/// Whether geometry that is drawn to this target should get a second camera. In doubt it should.
bool may_be_view(BoundTarget& bound, const DrawState& state);

/// Leaves out of `state.sampled` what the draw shows to be no view.
void sample_only_views(TwinTable& twins, DrawState& state, bool is_solid);

}  // namespace stereoshim::mono
