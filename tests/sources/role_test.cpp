#include "shim/sources/role.hpp"

#include <gtest/gtest.h>

#include <glm/ext/matrix_clip_space.hpp>

namespace stereoshim::mono {
namespace {

enum Fact : unsigned {
    tests_depth = 1,
    blends = 2,
    in_pixels = 4,
    cannot_be_shifted = 8,
};

struct Case {
    const char* what;
    Role role;
    std::vector<glm::vec4> positions;  ///< Empty if they were not looked at.
    unsigned facts = 0;
    Surroundings around{};
    bool is_in_perspective_span = false;
};

/// A triangle that reaches `half` across the view, from this z to that in device coordinates.
std::vector<glm::vec4> parallel(float half, float z, float other_z) {
    return {{-half, -half, z, 1}, {half, -half, z, 1}, {half, half, other_z, 1}};
}

const glm::mat4 frustum = glm::frustum(-1.F, 1.F, -1.F, 1.F, 1.F, 100.F);

std::vector<glm::vec4> in_perspective(float half, float distance, float other_distance) {
    return {frustum * glm::vec4(-half, -half, -distance, 1),
            frustum * glm::vec4(half, -half, -distance, 1),
            frustum * glm::vec4(half, half, -other_distance, 1)};
}

Role role_in(const Case& each) {
    DrawState state;
    state.shaders.own_matrices = true;
    state.tests_depth = each.facts & tests_depth;
    state.blends = each.facts & blends;
    state.writes_depth = state.tests_depth && !state.blends;
    state.own.is_in_pixels = each.facts & in_pixels;
    state.own.can_shift = !(each.facts & cannot_be_shifted);
    state.projection = each.is_in_perspective_span ? Projection::of(frustum, glm::dmat4(1), {})
                                                   : Projection::unknown({});
    if (!each.positions.empty()) {
        const ClipSample sample{each.positions};
        state.own.has_unit_w = sample.has_unit_w();
        state.own.has_zero_z = each.positions.front().z == 0;
        if (!state.own.has_unit_w) state.projection = Projection::fitted(sample, {});
        state.footprint = state.projection.value().footprint(sample);
    }
    return role_of(state, Content::of_arrays(), each.around);
}

TEST(Roles, FollowFromWhatAShaderDrawsAndWhere) {
    constexpr Surroundings model{.has_scene = true, .has_relief = true};
    constexpr Surroundings after_depth_clear{.has_scene = true, .is_later_layer = true};
    const std::vector<glm::vec4> sky{{-1, -1, 2, 2}, {1, -1, 1, 1}, {1, 1, 3, 3}};
    std::vector<glm::vec4> strip = parallel(0.2, 0.5, 0.5);
    strip.insert(strip.end(), {strip.back(), strip.back(), {0.5, 0.5, 0.4, 1}});
    const std::vector<Case> cases{
        {"a model", Role::solid, in_perspective(1, 5, 6), tests_depth},
        {"a floor of four vertices", Role::solid, in_perspective(50, 2, 90), tests_depth | blends},
        {"a grid with no depth test", Role::solid, in_perspective(5, 5, 20), 0, model},
        {"a label with no depth test", Role::solid, in_perspective(1, 8, 8), blends, model},
        {"a label that is projected already",
         Role::solid,
         parallel(0.1, 0.8, 0.8),
         0,
         {.has_scene = true, .scene_surrounds = true},
         true},
        {"an orthographic model", Role::solid, parallel(0.5, 0.1, 0.2), tests_depth | in_pixels},
        {"its face that is seen head on", Role::solid, parallel(0.5, 0.1, 0.1),
         tests_depth | in_pixels, model},
        {"its label", Role::solid, parallel(0.1, 0.1, 0.1), 0, model},
        {"what was not looked at and tests depth", Role::solid, {}, tests_depth},
        {"a backdrop", Role::flat, parallel(1, 0.99, 0.99), tests_depth, model},
        {"a sky box", Role::flat, sky, tests_depth, model},
        {"a copy of depth, or a final paint", Role::flat, parallel(1, 0, 0), tests_depth, model},
        {"a legend on the near plane", Role::flat, parallel(0.2, -1, -1), tests_depth, model},
        {"a toolbar after a depth clear", Role::flat, parallel(0.2, 0.5, 0.5), tests_depth,
         after_depth_clear},
        {"a toolbar in perspective", Role::flat, in_perspective(0.1, 1.005, 1.005), 0, model},
        {"an overlay on a perspective", Role::flat, parallel(0.2, -0.5, -0.5), tests_depth, model,
         true},
        {"panels that z puts in order", Role::flat, strip, tests_depth | in_pixels},
        {"a display that is fixed to the camera",
         Role::flat,
         in_perspective(0.1, 2, 2),
         0,
         {.has_scene = true, .scene_is_far_behind = true}},
        {"a model whose shader cannot be copied",
         Role::foreign,
         {},
         tests_depth | cannot_be_shifted},
        {"what is drawn among that",
         Role::foreign,
         in_perspective(1, 5, 6),
         tests_depth,
         {.has_foreign = true}},
    };
    for (const Case& each : cases) EXPECT_EQ(role_in(each), each.role) << each.what;
}

}  // namespace
}  // namespace stereoshim::mono
