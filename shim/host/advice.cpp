#include "shim/host/advice.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <utility>

#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/optics/eye_areas.hpp"
#include "shim/settings/table.hpp"

namespace stereoshim::advice {
namespace {

constexpr Seconds flat_time_before_hint(2);

std::atomic<bool> any_frame = false;
std::atomic<bool> stereo_requested = false;
std::atomic<bool> eye_chosen_in_mono = false;
std::atomic<bool> no_hint_needed = false;
std::atomic<bool> has_settled = false;  ///< Stereo has come, or we have named its source.
std::atomic<bool> any_stereo = false;
std::atomic<bool> any_of_programs_stereo = false;
std::atomic<bool> any_stereo_window = false;
std::atomic<Instant> hint_due = Instant::max();
std::atomic<int> drawing_process = 0;

/// No string of its own, because hints come at exit too.
std::atomic<std::string*> hint_for_window = nullptr;

void tell(const std::string& text) {
    log_once(text);
    if (host_settings().source == Source::automatic)
        delete hint_for_window.exchange(new std::string(text));
}

void hint(const char* text) {
    if (!no_hint_needed.exchange(true)) tell(text);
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
    tell("no stereo so far: the program draws two viewports. If those are its two eyes, try --" +
         with_value("source", better));
}

void hint_at_flat_frames() {
    if (drawing_process != process::id()) return;  // A forked child is ending.
    if (!any_stereo_window) {
        return hint(
            "no stereo so far: the program has asked about stereo, but draws in a mono window. "
            "Turn on its quad-buffered stereo mode, or try --source rerender");
    }
    const Source source = host_settings().source;
    if (source == Source::above_below || source == Source::side_by_side) {
        return hint(
            "no stereo so far: the program draws one picture, and not a viewport for each eye. "
            "Turn on its stereo mode");
    }
    hint(host_settings().takes_mono_windows()
             ? "no stereo so far: nothing that has depth has reached the program's window. Open a "
               "model. If one is open, look in the program's preferences for OpenGL or hardware "
               "drawing"
             : "no stereo so far: the program has a stereo window but draws the same for both "
               "eyes. Turn on its quad-buffered (or hardware, or CrystalEyes) stereo mode");
}

void await_stereo() {
    Instant never = Instant::max();
    if (hint_due.compare_exchange_strong(never, after(Clock::now(), flat_time_before_hint)))
        std::atexit(hint_at_flat_frames);
    give_hint_if_due();
}

}  // namespace

void note_frame(Frame frame) {
    if (!any_frame.exchange(true)) {
        drawing_process = process::id();
        if (host_start().is_test_card) no_hint_needed = has_settled = true;
        if (const auto& file = host_start().first_frame_file; !file.empty())
            process::append(file, "\n");
        for (const std::string& problem : resolved_host_settings().problems) {
            log_once("ignoring a setting: " + problem);
        }
    }
    if (frame == Frame::stereo) no_hint_needed = has_settled = any_stereo = true;
    if (!has_settled) hint_at_two_viewports();
    if (no_hint_needed) return;
    switch (frame) {
        case Frame::stereo: break;
        case Frame::in_mono_window:
            if (stereo_requested) return await_stereo();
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
        case Frame::same_for_both_eyes: any_stereo_window = true; await_stereo();
    }
}

void note_flat_picture(const std::string& cause) {
    // A program that is flat in every other frame would show it for ever.
    static std::atomic<bool> was_shown = false;
    no_hint_needed = true;
    was_shown.exchange(true) ? log_once(cause) : tell(cause);
}

void note_native_stereo() { no_hint_needed = has_settled = true; }

void note_programs_stereo() { any_of_programs_stereo = true; }

bool has_had_programs_stereo() { return any_of_programs_stereo; }

bool has_had_stereo() { return any_stereo; }

Deadline give_hint_if_due() {
    const Instant due = hint_due;
    if (no_hint_needed || due == Instant::max()) return std::nullopt;
    if (Clock::now() < due) return due;
    hint_at_flat_frames();
    return std::nullopt;
}

std::string take_hint_for_window() {
    const std::unique_ptr<std::string> text(hint_for_window.exchange(nullptr));
    return text ? *text : "";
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
        "setmon, set sgi-mode to top instead: --sgi-mode top, or STEREOSHIM_SGI_MODE=top");
}

void note_request_for_stereo() { stereo_requested = true; }

void note_eye_chosen_in_mono() { eye_chosen_in_mono = true; }

void note_window_beyond_x11() {
    hint(
        "no stereo: the program's window is not on X11. On a Wayland desktop, start it with "
        "WAYLAND_DISPLAY unset, so that it uses Xwayland");
}

}  // namespace stereoshim::advice
