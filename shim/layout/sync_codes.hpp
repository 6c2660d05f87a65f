#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "shim/layout/layout.hpp"
#include "shim/timing/field_clock.hpp"

namespace stereoshim {

/// Every code repeats after this many fields.
inline constexpr int fields_in_a_cycle = 4;

/// eDimensional's dongle is switched by a code that is shown once, and then taken away.
inline constexpr Seconds edimensional_hold(0.5);

/// What a code needs to know of the monitor and of the picture on it.
struct SyncTarget {
    Size monitor;
    int width_in_mm = 0;  ///< 0 if unknown.
    Output output = Output::page_flip;
    int gap = 0;  ///< Of above-below.
    bool stereo = true;
    Seconds age{0};                ///< Since the code or the output was chosen.
    glm::dvec2 optical_corner{0};  ///< In millimetres.
};

/// The marks of one field, in pixels from the monitor's top left. Those that lie on an earlier one
/// are its details.
std::vector<Fill> sync_marks(SyncCode code, const SyncTarget& target, Field field);

/// The parts of the monitor that the marks cover.
std::vector<Rect> areas_of(const std::vector<Fill>& marks);

/// The outputs that a code can describe, in words, if `output` is not one of them; else null.
const char* outputs_needed_for(SyncCode code, Output output);

}  // namespace stereoshim
