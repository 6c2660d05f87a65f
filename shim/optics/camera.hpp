#pragma once

#include <glm/mat4x4.hpp>

#include "stereoshim/stereoshim.h"

/// The off-axis camera of StereoGraphics' "Stereoscopic Imaging". Its types are those of the C API.
/// Every function throws std::invalid_argument at numbers that describe no view.
namespace stereoshim::optics {

using Camera = StereoshimCamera;
using EyeView = StereoshimView;

/// The sign of an eye's x.
enum class Side { left = -1, right = 1 };

EyeView eye_view(const Camera& camera, Side side);

struct EyeMatrices {
    glm::dmat4 projection;
    glm::dmat4 view;
};
EyeMatrices eye_matrices(const Camera& camera, Side side);

/// As a share of the width.
double parallax_at(const Camera& camera, double depth);

double largest_parallax(double magnification, double focal_length, double separation,
                        double convergence, double farthest);

double comfort_limit(double screen_width, double viewing_distance);

/// With the separation and convergence that spread the depths over -limit to +limit.
Camera fitted(Camera camera, double nearest, double farthest, double limit);

struct ClippedViewport {
    StereoshimRect viewport;
    StereoshimRect clip;
};
ClippedViewport clipped_viewport(const Camera& camera, Side side, const StereoshimRect& area);

/// Parallax after projection, as in K. Neelands' "Creating Anaglyph Images in Java".
glm::dvec2 place_point(const StereoshimDrawing& drawing, Side side, glm::dvec2 point, double depth);

}  // namespace stereoshim::optics
