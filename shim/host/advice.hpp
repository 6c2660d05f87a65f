#pragma once

/// Tells the user why there is no stereo. It speaks only in a process that shows frames, because
/// some programs stop when a helper of theirs writes to stderr.
namespace stereoshim::advice {

enum class Frame {
    in_mono_window,
    same_for_both_eyes,
    stereo,
};

void note_frame(Frame frame);

/// The program asked for stereo, so a mono window beside that one needs no explanation.
void note_request_for_stereo();

/// The program chose an eye while a framebuffer object of its own was bound.
void note_eye_chosen_offscreen();

/// A program whose window has a source drew into a framebuffer object of its own.
void note_drawing_offscreen();

}  // namespace stereoshim::advice
