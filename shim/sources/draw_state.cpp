#include "shim/sources/draw_state.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace stereoshim::mono {
namespace {

glm::dmat4 matrix(GLenum name) {
    glm::mat4 values(1);
    gl::GetFloatv(name, glm::value_ptr(values));
    return values;
}

DepthUse read_depth_use() {
    std::array<GLdouble, 2> range{0, 1};
    gl::GetDoublev(GL_DEPTH_RANGE, range.data());
    // The depth function would mislead: programs turn it round to draw hidden lines.
    return {range[0], range[1], gl::number(GL_DEPTH_CLEAR_VALUE) < 0.5F};
}

}  // namespace

DrawState DrawState::read(BoundTarget& bound, const EyeAtlas& atlas, const Content& content) {
    DrawState state;
    state.viewport = gl::rectangle(GL_VIEWPORT);
    state.area = intersection(state.viewport, scissored(atlas.window));
    state.shaders = bound.context().group()->shaders().current(bound.context().capabilities());
    state.depth_use = read_depth_use();
    state.scissors = gl::IsEnabled(GL_SCISSOR_TEST);
    state.blends = gl::IsEnabled(GL_BLEND);
    if (gl::IsEnabled(GL_DEPTH_TEST) && bound.target().format().depth) {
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

bool DrawState::is_opaque() const {
    if (!writes_depth || !tests_depth || blends || gl::IsEnabled(GL_STENCIL_TEST) ||
        gl::IsEnabled(GL_COLOR_LOGIC_OP)) {
        return false;
    }
    const GLint function = gl::integer(GL_DEPTH_FUNC);
    const bool nearer_wins = depth_use.is_reversed ? function == GL_GREATER || function == GL_GEQUAL
                                                   : function == GL_LESS || function == GL_LEQUAL;
    const auto [red, green, blue, alpha] = gl::four_integers(GL_COLOR_WRITEMASK);
    return nearer_wins && red && green && blue;
}

}  // namespace stereoshim::mono
