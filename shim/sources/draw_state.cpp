#include "shim/sources/draw_state.hpp"

#include <cmath>

namespace stereoshim::mono {
namespace {

DepthUse depth_use_in(const KnownState::Switches& switches, int bits) {
    const auto [at_near, at_far] = switches.depth_range;
    // The depth function would mislead: programs turn it round to draw hidden lines.
    return {switches.depth_is_from_zero ? 2 * at_near - at_far
                                        : at_near,  // Where a z of -1 would fall.
            at_far, switches.clear_depth < 0.5F, bits};
}

Rect in_whole_pixels(const std::array<GLfloat, 4>& area) {
    const auto rounded = [&](int index) { return static_cast<int>(std::lround(area[index])); };
    return {rounded(0), rounded(1), rounded(2), rounded(3)};
}

}  // namespace

DrawState DrawState::read(BoundTarget& bound, const Content& content) {
    Context& context = bound.context();
    const int depth_bits = bound.target().format().depth;
    DrawState state;
    state.switches = context.switches();
    state.atlas = bound.target().atlas();
    state.has_depth_buffer = depth_bits > 0;
    state.viewport = in_whole_pixels(state.switches.viewport);
    state.area = intersection(state.viewport, state.switches.scissor.within(state.atlas.window));
    state.shaders = context.shaders();
    state.sampled = find_sampled_twins(context);
    state.depth_use = depth_use_in(state.switches, depth_bits);
    state.blends = state.switches.blends;
    if (state.switches.tests_depth && state.has_depth_buffer) {
        state.tests_depth = state.switches.depth_function != GL_ALWAYS;
        state.writes_depth = state.switches.writes_depth;
    }
    if (state.shaders.own_matrices) return state;

    state.is_lit = state.switches.is_lit;
    KnownState& known = context.known();
    state.projection = Projection::of(known.matrix(KnownState::projection_matrix),
                                      known.matrix(KnownState::modelview_matrix), state.depth_use);
    // A vertex shader may put the vertices anywhere.
    if (state.projection && !state.shaders.moves_vertices && content.has_bounds())
        state.footprint = state.projection->footprint(content.low, content.high);
    return state;
}

bool DrawState::is_opaque() const {
    const GLenum function = switches.depth_function;
    const bool nearer_wins = depth_use.is_reversed ? function == GL_GREATER || function == GL_GEQUAL
                                                   : function == GL_LESS || function == GL_LEQUAL;
    return writes_depth && tests_depth && !blends && switches.replaces_colors && nearer_wins;
}

}  // namespace stereoshim::mono
