#pragma once

#include <string>

#include "shim/support/geometry.hpp"
#include "shim/support/time.hpp"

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

/// We know why a picture is flat.
void note_flat_picture(const std::string& cause);
/// Under the source `auto`, a window has gone over to the program's own eyes.
void note_programs_stereo();
/// A window has the driver's own quad buffers, and we do not see what is drawn there.
void note_native_stereo();
bool has_had_programs_stereo();
bool has_had_stereo();

/// Stereo programs often show flat frames while they start, and may then draw no more. So a thread
/// that does not depend on frames calls this, and again at the time that it returns.
Deadline give_hint_if_due();
/// The hint that the user has not seen in a window yet; empty if there is none.
std::string take_hint_for_window();

/// The program asked for stereo, so a mono window beside that one needs no explanation.
void note_request_for_stereo();

/// The program chose its right eye where there is none.
void note_eye_chosen_in_mono();
void note_sgi_mode_found_off();
/// It has a window on a platform of EGL's that is not X11.
void note_window_beyond_x11();

}  // namespace stereoshim::advice
