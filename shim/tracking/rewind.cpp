#include "shim/tracking/rewind.hpp"

#include <array>

namespace stereoshim {
namespace {

void keep_matrix(gl::BorrowedState& state, GLenum mode, GLenum matrix_name, GLenum depth_name) {
    std::array<GLfloat, 16> matrix{};
    gl::GetFloatv(matrix_name, matrix.data());
    state.at_end([=, depth = gl::integer(depth_name)] {
        gl::MatrixMode(mode);
        for (GLint now = gl::integer(depth_name); now != depth; now += now < depth ? 1 : -1) {
            (now < depth ? gl::PushMatrix : gl::PopMatrix)();
        }
        gl::LoadMatrixf(matrix.data());
    });
}

/// Mesa's glPopAttrib misses a value that came after the last vertex, and with GL_COLOR_MATERIAL
/// leaves the material behind. So these are set again as the program would.
void keep_lighting_inputs(gl::BorrowedState& state, const Content& content) {
    using Values = std::array<GLfloat, 4>;
    state.at_end([] { gl::four_integers(GL_CURRENT_COLOR); });  // Mesa takes them in on demand.
    Values color{};
    Values normal{};
    gl::GetFloatv(GL_CURRENT_COLOR, color.data());
    gl::GetFloatv(GL_CURRENT_NORMAL, normal.data());
    state.at_end([=] { gl::Normal3fv(normal.data()); });
    if (content.leaking & (Content::color | Content::other))
        state.at_end([=] { gl::Color4fv(color.data()); });
    if (!(content.leaking & Content::material)) return;
    for (const GLenum face : {GL_FRONT, GL_BACK}) {
        for (const GLenum name : {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_SHININESS}) {
            Values values{};
            gl::GetMaterialfv(face, name, values.data());
            state.at_end([=] { gl::Materialfv(face, name, values.data()); });
        }
    }
}

}  // namespace

bool needs_rewinding(const Content& content) {
    return content.kind != Content::Kind::geometry || content.leaking;
}

bool has_room_to_rewind() {
    return gl::integer(GL_ATTRIB_STACK_DEPTH) < gl::integer(GL_MAX_ATTRIB_STACK_DEPTH);
}

bool rewind_at_end(gl::BorrowedState& state, const Content& content) {
    if (!has_room_to_rewind()) return false;
    // If our push were what made Mesa take in the last attributes, the program's pop would miss
    // them.
    gl::four_integers(GL_CURRENT_COLOR);
    state.at_end([] { gl::PopAttrib(); });
    if (content.kind != Content::Kind::unknown) {
        gl::PushAttrib(GL_CURRENT_BIT |
                       (content.leaking & Content::material ? GL_LIGHTING_BIT : 0));
        if (content.kind == Content::Kind::geometry) keep_lighting_inputs(state, content);
        return true;
    }
    gl::PushAttrib(GL_ALL_ATTRIB_BITS);
    keep_matrix(state, GL_MODELVIEW, GL_MODELVIEW_MATRIX, GL_MODELVIEW_STACK_DEPTH);
    keep_matrix(state, GL_PROJECTION, GL_PROJECTION_MATRIX, GL_PROJECTION_STACK_DEPTH);
    return true;
}

}  // namespace stereoshim
