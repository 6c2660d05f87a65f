#include "shim/sources/draw_state.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace stereoshim::mono {
namespace {

glm::dmat4 matrix(GLenum name) {
    glm::mat4 values(1);
    gl::GetFloatv(name, glm::value_ptr(values));
    return values;
}

DepthUse read_depth_use(const gl::Capabilities& capabilities, int bits) {
    std::array<GLfloat, 2> range{0, 1};
    gl::GetFloatv(GL_DEPTH_RANGE, range.data());
    if (capabilities.clip_control && gl::integer(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE)
        range[0] = 2 * range[0] - range[1];  // Where a z of -1 would fall.
    // The depth function would mislead: programs turn it round to draw hidden lines.
    return {range[0], range[1], gl::number(GL_DEPTH_CLEAR_VALUE) < 0.5F, bits};
}

}  // namespace

DrawState DrawState::read(BoundTarget& bound, const Content& content) {
    Context& context = bound.context();
    const int depth_bits = bound.target().format().depth;
    DrawState state;
    state.atlas = bound.target().atlas();
    state.has_depth_buffer = depth_bits > 0;
    state.viewport = gl::rectangle(GL_VIEWPORT);
    state.area = intersection(state.viewport, scissored(state.atlas.window));
    state.shaders = context.group()->shaders().current(context.capabilities());
    state.sampled = find_sampled_twins(context, state.shaders);
    state.depth_use = read_depth_use(context.capabilities(), depth_bits);
    state.scissors = gl::IsEnabled(GL_SCISSOR_TEST);
    state.blends = gl::IsEnabled(GL_BLEND);
    if (gl::IsEnabled(GL_DEPTH_TEST) && state.has_depth_buffer) {
        state.tests_depth = gl::integer(GL_DEPTH_FUNC) != GL_ALWAYS;
        state.writes_depth = gl::integer(GL_DEPTH_WRITEMASK);
    }
    if (state.shaders.own_matrices) return state;

    state.is_lit = gl::IsEnabled(GL_LIGHTING);
    state.projection =
        Projection::of(matrix(GL_PROJECTION_MATRIX), matrix(GL_MODELVIEW_MATRIX), state.depth_use);
    // A vertex shader may put the vertices anywhere.
    if (state.projection && !state.shaders.moves_vertices && content.has_bounds())
        state.footprint = state.projection->footprint(content.low, content.high);
    return state;
}

bool DrawState::is_opaque(const gl::Capabilities& capabilities) const {
    if (!writes_depth || !tests_depth || blends || gl::IsEnabled(GL_STENCIL_TEST) ||
        (!capabilities.is_es && gl::IsEnabled(GL_COLOR_LOGIC_OP))) {
        return false;
    }
    const GLint function = gl::integer(GL_DEPTH_FUNC);
    const bool nearer_wins = depth_use.is_reversed ? function == GL_GREATER || function == GL_GEQUAL
                                                   : function == GL_LESS || function == GL_LEQUAL;
    const auto [red, green, blue, alpha] = gl::four_integers(GL_COLOR_WRITEMASK);
    return nearer_wins && red && green && blue;
}

}  // namespace stereoshim::mono
