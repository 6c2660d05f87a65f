#include "shim/sources/eye_camera.hpp"

#include <limits>

#include <glm/gtc/type_ptr.hpp>

namespace stereoshim::mono {

void move_camera(gl::BorrowedState& borrowed, Context& context, const DrawState& state,
                 const ClipShift& shift) {
    if (state.shifted) {
        // In a perspective, what has a w of 1 is an overlay that we have not looked at.
        const float spared_w = shift.constant != 0 ? 1 : std::numeric_limits<float>::lowest();
        return state.shifted->stand_in(borrowed, context,
                                       {shift.per_z, shift.per_w, shift.constant, spared_w});
    }

    // The matrix stacks are no help here: the program may have filled them.
    const bool is_modelview = state.projection->is_in_modelview();
    KnownState& known = context.known();
    const glm::mat4 before =
        known.matrix(is_modelview ? KnownState::modelview_matrix : KnownState::projection_matrix);
    const auto load = [is_modelview,
                       programs_mode = known.mode_of_matrices()](const glm::mat4& matrix) {
        gl::MatrixMode(is_modelview ? GL_MODELVIEW : GL_PROJECTION);
        gl::LoadMatrixf(glm::value_ptr(matrix));
        gl::MatrixMode(programs_mode);
    };
    borrowed.at_end([load, before] { load(before); });
    load(state.projection->for_right_eye(shift));
}

}  // namespace stereoshim::mono
