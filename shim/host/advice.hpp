#pragma once

#include "shim/support/geometry.hpp"

/// Tells the user why there is no stereo. It speaks only in a process that shows frames, because
/// some programs stop when a helper of theirs writes to stderr.
namespace stereoshim::advice {

enum class Frame {
    in_mono_window,
    without_quad_buffers,  ///< In a window of EGL's that has no source.
    same_for_both_eyes,
    stereo,
};

void note_frame(Frame frame);
/// For each one that the program sets on this thread, so it is quick.
void note_viewport(const Rect& viewport);

/// The program asked for stereo, so a mono window beside that one needs no explanation.
void note_request_for_stereo();

/// The program chose its right eye where there is none.
void note_eye_chosen_in_mono();
void note_sgi_mode_found_off();
/// It has a window on a platform of EGL's that is not X11.
void note_window_beyond_x11();

}  // namespace stereoshim::advice
