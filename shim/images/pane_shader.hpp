#pragma once

#include <optional>

#include "shim/gl/api.hpp"
#include "shim/gl/capabilities.hpp"
#include "shim/layout/anaglyph.hpp"

namespace stereoshim {

/// The version of GLSL that a context takes, as in 120.
int dialect_of(const gl::Capabilities& capabilities);

/// The steps that a pane needs. Each combination is a program of its own, because a software
/// driver pays in every pixel for each uniform, and for a branch that is not taken.
struct PaneFeatures {
    int dialect = 120;
    int taps = 1;           ///< Samples for each pixel, along the axis that is squeezed.
    bool in_atlas = false;  ///< An eye is only a part of its texture.
    bool shifted = false;
    bool through_lens = false;
    bool woven = false;
    bool smoothed_across = false;
    bool smoothed_down = false;
    std::optional<Anaglyph> anaglyph{};
    bool cancels_crosstalk = false;
    bool keeps_only_differences = false;  ///< Discards the pixels in which the eyes agree.

    bool operator==(const PaneFeatures&) const = default;
};

/// Links the program in the current context. Throws with the driver's complaint.
GLuint link_pane_shader(const PaneFeatures& features);

}  // namespace stereoshim
