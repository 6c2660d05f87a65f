#include "shim/sources/role.hpp"

#include <algorithm>

namespace stereoshim::mono {
namespace {

bool is_solid_in_perspective(const DrawState& state, const Surroundings& around) {
    if (!state.footprint) return true;
    if (state.footprint->is_on_clip_plane) return false;
    if (state.tests_depth && (state.writes_depth || state.blends)) return true;
    // A sky box or a display that is fixed to the camera would be far too near to fuse.
    return !state.footprint->fills_view && !around.scene_is_far_behind;
}

/// For what faces the screen, or may: a model seen from the front looks much like an overlay.
bool is_solid_head_on(const DrawState& state, const Content& content, const Surroundings& around) {
    const Projection& projection = *state.projection;
    const bool is_label = content.kind == Content::Kind::pixels;
    if (!state.tests_depth) return is_label && content.has_z && around.has_scene;
    if (around.has_relief) return true;

    const bool is_made_for_2d = projection.is_in_pixels(state.viewport.size()) ||
                                (projection.has_unit_depth() && around.has_other_scene);
    if (is_made_for_2d) return !state.footprint && state.is_lit;
    if (!state.footprint || (around.has_scene && content.has_z)) return true;
    return projection.distance_at(state.footprint->depths.middle()) != 0;
}

bool is_solid_in_parallel(const DrawState& state, const Content& content,
                          const Surroundings& around) {
    const Projection& projection = *state.projection;
    if (projection.is_tilted()) return true;
    if (state.footprint && state.footprint->fills_view) return false;
    if (state.footprint && !state.footprint->faces_screen) {
        // Panels use z for their stacking order.
        if (projection.is_in_pixels(state.viewport.size()))
            return state.tests_depth && state.is_lit;
        return state.tests_depth || !projection.has_unit_depth();
    }
    return is_solid_head_on(state, content, around);
}

/// As the passes of depth peeling do.
bool samples_depth(const DrawState& state) {
    return std::ranges::any_of(state.sampled, [](const SampledTwin& each) {
        return !each.twin->left->format().is_color();
    });
}

/// For a shader that applies no perspective: an orthographic view, or anything in two dimensions.
bool is_solid_with_unit_w(const DrawState& state, const Surroundings& around) {
    const Footprint& footprint = *state.footprint;
    if (footprint.fills_view || footprint.is_on_clip_plane) return false;
    // A label that the program has projected itself.
    if (state.projection->kind() == Projection::Kind::perspective)
        return footprint.faces_screen && !state.own.has_zero_z && around.scene_surrounds;
    if (!footprint.faces_screen) return state.tests_depth || around.has_scene;

    if (!state.tests_depth)
        return around.has_relief && !state.own.has_zero_z && !state.own.is_in_pixels;
    if (around.has_relief || (around.has_scene && samples_depth(state))) return true;
    return !state.own.has_zero_z && !state.own.is_in_pixels && !around.has_other_scene &&
           !(around.has_scene && around.is_later_layer);
}

bool is_solid_with_own_matrices(const DrawState& state, const Surroundings& around) {
    if (!state.footprint) return state.own.is_solid.value_or(state.tests_depth);
    return state.own.has_unit_w ? is_solid_with_unit_w(state, around)
                                : is_solid_in_perspective(state, around);
}

}  // namespace

Role role_of(const DrawState& state, const Content& content, const Surroundings& around) {
    if (state.shaders.own_matrices && !state.own.can_shift)
        return state.tests_depth && state.sampled.empty() ? Role::foreign : Role::flat;
    if (!state.projection) return Role::flat;

    const bool is_perspective = state.projection->kind() == Projection::Kind::perspective;
    const bool is_solid = state.shaders.own_matrices ? is_solid_with_own_matrices(state, around)
                          : is_perspective           ? is_solid_in_perspective(state, around)
                                                     : is_solid_in_parallel(state, content, around);
    if (!is_solid) return Role::flat;
    // Each change between the two ways would cost a reprojection.
    return state.tests_depth && around.has_foreign ? Role::foreign : Role::solid;
}

bool proves_relief(const DrawState& state) {
    if (!state.projection || state.projection->kind() == Projection::Kind::perspective) return true;
    if (state.footprint && !state.footprint->faces_screen) return true;
    if (state.shaders.own_matrices) return false;
    return state.projection->is_tilted() || (!state.footprint && state.is_lit);
}

}  // namespace stereoshim::mono
