#include <cstring>

#include "shim/api/boundary.hpp"
#include "shim/gl/state.hpp"

using namespace stereoshim;
using namespace stereoshim::api;

namespace {

glm::dmat4 whole_projection(const StereoshimCamera& camera, StereoshimEye eye) {
    const auto [projection, view] = optics::eye_matrices(camera, side_of(eye));
    return projection * view;
}

StereoshimStatus multiply(const StereoshimCamera& camera, StereoshimEye eye) {
    return guarded([&] {
        const glm::dmat4 matrix = whole_projection(camera, eye);
        require_matrix_stack();
        gl::MultMatrixd(&matrix[0].x);
    });
}

}  // namespace

StereoshimStatus stereoshim_eye_view(const StereoshimCamera* camera, StereoshimEye eye,
                                     StereoshimView* view) {
    return guarded([&] {
        given(view, "the view") = optics::eye_view(given(camera, "the camera"), side_of(eye));
    });
}

StereoshimStatus stereoshim_eye_matrices(const StereoshimCamera* camera, StereoshimEye eye,
                                         double projection[16], double view[16]) {
    return guarded([&] {
        auto matrices = optics::eye_matrices(given(camera, "the camera"), side_of(eye));
        if (!view) matrices.projection *= matrices.view;
        std::memcpy(&given(projection, "the projection"), &matrices.projection, sizeof(glm::dmat4));
        if (view) std::memcpy(view, &matrices.view, sizeof(glm::dmat4));
    });
}

StereoshimStatus stereoshim_frustum(double left, double right, double bottom, double top,
                                    double z_near, double z_far, double separation,
                                    double convergence, StereoshimEye eye) {
    return multiply(
        {STEREOSHIM_PERSPECTIVE, left, right, bottom, top, z_near, z_far, separation, convergence},
        eye);
}

StereoshimStatus stereoshim_ortho(double left, double right, double bottom, double top,
                                  double z_near, double z_far, double separation,
                                  double convergence, StereoshimEye eye) {
    return multiply(
        {STEREOSHIM_ORTHOGRAPHIC, left, right, bottom, top, z_near, z_far, separation, convergence},
        eye);
}

StereoshimStatus stereoshim_begin_eye(const StereoshimCamera* camera, StereoshimEye eye) {
    return guarded([&] {
        const glm::dmat4 matrix = whole_projection(given(camera, "the camera"), eye);
        require_matrix_stack();
        require(gl::integer(GL_ATTRIB_STACK_DEPTH) < gl::integer(GL_MAX_ATTRIB_STACK_DEPTH),
                "the attribute stack is full");
        gl::DrawBuffer(buffer_of(side_of(eye)));
        // Unlike a query, the attribute stack keeps the mode in a display list too.
        gl::PushAttrib(GL_TRANSFORM_BIT);
        gl::MatrixMode(GL_PROJECTION);
        gl::LoadMatrixd(&matrix[0].x);
        gl::PopAttrib();
    });
}

StereoshimStatus stereoshim_parallax(const StereoshimCamera* camera, double depth,
                                     double* parallax) {
    return guarded([&] {
        given(parallax, "the parallax") = optics::parallax_at(given(camera, "the camera"), depth);
    });
}

StereoshimStatus stereoshim_largest_parallax(double magnification, double focal_length,
                                             double separation, double convergence, double farthest,
                                             double* parallax) {
    return guarded([&] {
        given(parallax, "the parallax") = optics::largest_parallax(
            magnification, focal_length, separation, convergence, farthest);
    });
}

StereoshimStatus stereoshim_comfort_limit(double screen_width, double viewing_distance,
                                          double* limit) {
    return guarded(
        [&] { given(limit, "the limit") = optics::comfort_limit(screen_width, viewing_distance); });
}

StereoshimStatus stereoshim_fit_camera(StereoshimCamera* camera, double nearest, double farthest,
                                       double limit) {
    return guarded(
        [&] { *camera = optics::fitted(given(camera, "the camera"), nearest, farthest, limit); });
}

StereoshimStatus stereoshim_clipped_viewport(const StereoshimCamera* camera, StereoshimEye eye,
                                             const StereoshimRect* area, StereoshimRect* viewport,
                                             StereoshimRect* clip) {
    return guarded([&] {
        const auto result = optics::clipped_viewport(given(camera, "the camera"), side_of(eye),
                                                     given(area, "the area"));
        std::tie(given(viewport, "the viewport"), given(clip, "the clip")) =
            std::pair(result.viewport, result.clip);
    });
}

StereoshimStatus stereoshim_place_point(const StereoshimDrawing* drawing, StereoshimEye eye,
                                        double depth, double* x, double* y) {
    return guarded([&] {
        const glm::dvec2 place = optics::place_point(given(drawing, "the drawing"), side_of(eye),
                                                     {given(x, "x"), given(y, "y")}, depth);
        *x = place.x;
        *y = place.y;
    });
}
