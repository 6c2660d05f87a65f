#include "shim/sources/role.hpp"

namespace stereoshim::mono {
namespace {

bool is_solid_in_perspective(const DrawState& state, const Scene* scene) {
    const bool takes_part = state.tests_depth && (state.writes_depth || state.blends);
    if (takes_part || !state.footprint) return true;
    if (state.footprint->fills_view) return false;
    // A sky box or a display that is fixed to the camera would be far too near to fuse.
    return !scene || !scene->is_far_behind(state.footprint->depths.farthest);
}

/// For what faces the screen, or may: a model seen from the front looks much like an overlay.
bool is_solid_head_on(const DrawState& state, const Content& content, const Scene* scene,
                      bool has_other_scene) {
    const Projection& projection = *state.projection;
    const bool is_label = content.kind == Content::Kind::pixels;
    if (!state.tests_depth) return is_label && content.has_z && scene;
    if (scene && scene->has_relief()) return true;

    const bool is_made_for_2d = projection.is_in_pixels(state.viewport.size()) ||
                                (projection.has_unit_depth() && has_other_scene);
    if (is_made_for_2d) return !state.footprint && state.is_lit;
    if (!state.footprint || (scene && content.has_z)) return true;
    return projection.distance_at(state.footprint->depths.middle()) != 0;
}

bool is_solid_in_parallel(const DrawState& state, const Content& content, const Scenes& scenes) {
    const Projection& projection = *state.projection;
    if (projection.is_tilted()) return true;
    if (state.footprint && state.footprint->fills_view) return false;
    if (state.footprint && !state.footprint->faces_screen) {
        // Panels use z for their stacking order.
        if (projection.is_in_pixels(state.viewport.size()))
            return state.tests_depth && state.is_lit;
        return state.tests_depth || !projection.has_unit_depth();
    }
    const Scene* scene = scenes.find(state.viewport, projection);
    return is_solid_head_on(state, content, scene, scenes.has_other(state.viewport, scene));
}

}  // namespace

Role role_of(const DrawState& state, const Content& content, const Scenes& scenes) {
    if (state.shaders.own_matrices) return state.tests_depth ? Role::foreign : Role::flat;
    if (!state.projection) return Role::flat;
    const bool is_solid =
        state.projection->kind() == Projection::Kind::perspective
            ? is_solid_in_perspective(state, scenes.find(state.viewport, *state.projection))
            : is_solid_in_parallel(state, content, scenes);
    if (!is_solid) return Role::flat;
    // Two cameras in one scene would tear it apart.
    const bool joins_foreign =
        state.tests_depth && scenes.find(state.viewport, Projection::unknown(state.depth_use));
    return joins_foreign ? Role::foreign : Role::solid;
}

bool proves_relief(const DrawState& state) {
    if (!state.projection || state.projection->kind() != Projection::Kind::orthographic)
        return true;
    return state.projection->is_tilted() ||
           (state.footprint ? !state.footprint->faces_screen : state.is_lit);
}

}  // namespace stereoshim::mono
