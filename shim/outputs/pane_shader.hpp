#pragma once

#include <compare>
#include <string>

#include "shim/gl/api.hpp"

namespace stereoshim {

/// The steps that a pane needs. Each combination is a program of its own, because a software
/// driver pays for a branch even where it is not taken.
struct PaneFeatures {
    int taps = 1;  ///< Samples for each pixel, along the axis that is squeezed.
    bool shifted = false;
    bool woven = false;
    bool mixed = false;
    bool mixed_in_linear_light = false;
    bool cancels_crosstalk = false;
    bool keeps_only_differences = false;  ///< Discards the pixels in which the eyes agree.

    auto operator<=>(const PaneFeatures&) const = default;
};

/// Links the program in the current context. Throws with the driver's complaint.
GLuint link_pane_shader(const PaneFeatures& features);

}  // namespace stereoshim
