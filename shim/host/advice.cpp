#include "shim/host/advice.hpp"

#include <atomic>
#include <cstdlib>

#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"

namespace stereoshim::advice {
namespace {

/// Stereo programs often show a few flat frames while they start.
constexpr int flat_frames_before_hint = 100;

std::atomic<bool> any_frame = false;
std::atomic<bool> stereo_requested = false;
std::atomic<bool> eye_chosen_offscreen = false;
std::atomic<bool> drawn_offscreen = false;
std::atomic<bool> no_hint_needed = false;
std::atomic<int> flat_frames = 0;
std::atomic<int> drawing_process = 0;

void hint(const char* text) {
    if (!no_hint_needed.exchange(true)) log_once(text);
}

void hint_at_flat_frames() {
    if (drawing_process != process::id()) return;  // A forked child is ending.
    if (host_settings().takes_mono_windows()) {
        return hint(drawn_offscreen
                        ? "no stereo so far: the program draws its scene into a framebuffer of its "
                          "own, and only the finished picture into the window"
                        : "no stereo so far: the program has drawn nothing that has depth");
    }
    hint(eye_chosen_offscreen
             ? "no stereo so far: the program chose an eye while it was drawing into a framebuffer "
               "object, which has none. Qt's QOpenGLWidget does so; look for an option that draws "
               "straight into the window"
             : "no stereo so far: the program has a stereo window but draws the same for both "
               "eyes. Turn on its quad-buffered (or hardware, or CrystalEyes) stereo mode");
}

}  // namespace

void note_frame(Frame frame) {
    if (!any_frame.exchange(true)) {
        drawing_process = process::id();
        for (const std::string& problem : resolved_host_settings().problems) {
            log_once("ignoring a setting: " + problem);
        }
    }
    if (no_hint_needed) return;
    switch (frame) {
        case Frame::stereo: no_hint_needed = true; break;
        case Frame::in_mono_window:
            if (stereo_requested) break;
            hint(
                "no stereo so far: the program has not asked for a stereo window. Turn on its "
                "quad-buffered stereo mode; if it says that there is none, try --force-stereo. If "
                "it has no such mode, try --source rerender");
            break;
        case Frame::same_for_both_eyes:
            const int count = ++flat_frames;
            if (count == 1) std::atexit(hint_at_flat_frames);
            if (count == flat_frames_before_hint || eye_chosen_offscreen || drawn_offscreen)
                hint_at_flat_frames();
    }
}

void note_request_for_stereo() { stereo_requested = true; }

void note_eye_chosen_offscreen() { eye_chosen_offscreen = true; }

void note_drawing_offscreen() { drawn_offscreen.store(true, std::memory_order_relaxed); }

}  // namespace stereoshim::advice
