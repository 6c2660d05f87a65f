#include "shim/host/advice.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <utility>

#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/optics/eye_areas.hpp"
#include "shim/settings/table.hpp"

namespace stereoshim::advice {
namespace {

/// Stereo programs often show a few flat frames while they start.
constexpr int flat_frames_before_hint = 100;

std::atomic<bool> any_frame = false;
std::atomic<bool> stereo_requested = false;
std::atomic<bool> eye_chosen_in_mono = false;
std::atomic<bool> no_hint_needed = false;
std::atomic<bool> has_settled = false;  ///< Stereo has come, or we have named its source.
std::atomic<int> flat_frames = 0;
std::atomic<int> drawing_process = 0;

void hint(const char* text) {
    if (!no_hint_needed.exchange(true)) log_once(text);
}

/// The different ones of a frame. A frame that has more is no plain pair.
struct Viewports {
    std::array<Rect, 6> areas;
    std::size_t count;
};
thread_local Viewports viewports{};

/// The source for a frame that has two large viewports of one size, and no third like them.
std::optional<Source> source_for(const Viewports& frame) {
    if (frame.count > frame.areas.size()) return std::nullopt;
    const std::span areas(frame.areas.data(), frame.count);
    Rect all{0, 0, 1, 1};
    for (const Rect& area : areas) all = around(all, area);
    for (const auto& [packed, source] : {std::pair(Packed::above_below, Source::above_below),
                                         std::pair(Packed::side_by_side, Source::side_by_side)}) {
        const std::optional<EyeAreas> eyes = find_eye_areas(packed, areas, all.size());
        const auto is_like_left = [&](const Rect& area) {
            return std::abs(area.width - eyes->left.width) <= 1 &&
                   std::abs(area.height - eyes->left.height) <= 1;
        };
        if (eyes && std::ranges::count_if(areas, is_like_left) == 2) return source;
    }
    return std::nullopt;
}

/// It may follow another hint, since programs start with their stereo off.
void hint_at_two_viewports() {
    Settings better = host_settings();
    const std::optional<Source> source = source_for(std::exchange(viewports, {}));
    if (!source || std::exchange(better.source, *source) == *source) return;
    no_hint_needed = has_settled = true;
    log_once(
        "no stereo so far: the program draws two viewports. If those are its two eyes, try --" +
        with_value("source", better));
}

void hint_at_flat_frames() {
    if (drawing_process != process::id()) return;  // A forked child is ending.
    const Source source = host_settings().source;
    if (source == Source::above_below || source == Source::side_by_side) {
        return hint(
            "no stereo so far: the program draws one picture, and not a viewport for each eye. "
            "Turn "
            "on its stereo mode");
    }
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
    if (frame == Frame::stereo) no_hint_needed = has_settled = true;
    if (!has_settled) hint_at_two_viewports();
    if (no_hint_needed) return;
    switch (frame) {
        case Frame::stereo: break;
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

void note_viewport(const Rect& viewport) {
    constexpr Rect plausible{0, 0, 1 << 15, 1 << 15};
    if (has_settled.load(std::memory_order_relaxed) || viewports.count > viewports.areas.size())
        return;
    const Rect area = intersection(viewport, plausible);
    const auto known = std::span(viewports.areas).first(viewports.count);
    if (std::ranges::count(known, area) > 0) return;
    if (known.size() < viewports.areas.size()) viewports.areas[known.size()] = area;
    ++viewports.count;
}

void note_sgi_mode_found_off() {
    static std::atomic<bool> was_told = false;  // Programs may ask for each frame.
    if (host_settings().sgi_mode != SgiMode::off || was_told.exchange(true)) return;
    log_once(
        "the program asks for SGI's stereo video mode, which is off. If it tells you to run "
        "setmon, "
        "set sgi-mode to top instead: --sgi-mode top, or STEREOSHIM_SGI_MODE=top");
}

void note_request_for_stereo() { stereo_requested = true; }

void note_eye_chosen_in_mono() { eye_chosen_in_mono = true; }

void note_window_beyond_x11() {
    hint(
        "no stereo: the program's window is not on X11. On a Wayland desktop, start it with "
        "WAYLAND_DISPLAY unset, so that it uses Xwayland");
}

}  // namespace stereoshim::advice
