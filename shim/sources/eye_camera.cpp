#include "shim/sources/eye_camera.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace stereoshim::mono {

// The matrix stacks are no help here: the program may have filled them.
EyeCamera::EyeCamera(const Projection& projection, const Parallax& parallax) {
    const bool is_modelview = projection.is_in_modelview();
    glm::mat4 before(1);
    gl::GetFloatv(is_modelview ? GL_MODELVIEW_MATRIX : GL_PROJECTION_MATRIX,
                  glm::value_ptr(before));
    const auto load = [is_modelview](const glm::mat4& matrix) {
        const GLenum programs_mode = gl::matrix_mode();
        gl::MatrixMode(is_modelview ? GL_MODELVIEW : GL_PROJECTION);
        gl::LoadMatrixf(glm::value_ptr(matrix));
        gl::MatrixMode(programs_mode);
    };
    state_.at_end([load, before] { load(before); });
    load(projection.for_right_eye(parallax));
}

}  // namespace stereoshim::mono
