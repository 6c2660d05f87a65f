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
std::atomic<bool> eye_chosen_in_mono = false;
std::atomic<bool> no_hint_needed = false;
std::atomic<int> flat_frames = 0;
std::atomic<int> drawing_process = 0;

void hint(const char* text) {
    if (!no_hint_needed.exchange(true)) log_once(text);
}

void hint_at_flat_frames() {
    if (drawing_process != process::id()) return;  // A forked child is ending.
    hint(host_settings().takes_mono_windows()
             ? "no stereo so far: nothing that has depth has reached the program's window. If it "
               "shows a model, it may be copying the picture there without OpenGL, which carries "
               "one eye"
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
            if (eye_chosen_in_mono)
                hint(
                    "no stereo so far: the program draws two eyes, but has not asked for a stereo "
                    "window. Try --force-stereo");
            hint(
                "no stereo so far: the program has not asked for a stereo window. Turn on its "
                "quad-buffered stereo mode; if it says that there is none, try --force-stereo. If "
                "it has no such mode, try --source rerender");
            break;
        case Frame::without_quad_buffers:
            if (!stereo_requested && !host_settings().takes_mono_windows())
                hint(
                    "no stereo so far: the program draws through EGL, which has no quad buffers. "
                    "Try --source rerender");
            break;
        case Frame::same_for_both_eyes:
            const int count = ++flat_frames;
            if (count == 1) std::atexit(hint_at_flat_frames);
            if (count == flat_frames_before_hint) hint_at_flat_frames();
    }
}

void note_request_for_stereo() { stereo_requested = true; }

void note_eye_chosen_in_mono() { eye_chosen_in_mono = true; }

void note_window_beyond_x11() {
    hint(
        "no stereo: the program's window is not on X11. On a Wayland desktop, start it with "
        "WAYLAND_DISPLAY unset, so that it uses Xwayland");
}

}  // namespace stereoshim::advice
