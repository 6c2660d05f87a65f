#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "shim/settings/hotkeys.hpp"

namespace stereoshim {

enum class Source { quad, above_below, side_by_side, rows, rerender, reproject, automatic };

enum class SourceAspect { squeezed, full };

/// In the order of SGI's numbers.
enum class SgiMode { off, bottom, top };

enum class Output {
    automatic,
    anaglyph,
    rows,
    columns,
    checkerboard,
    side_by_side,
    cross_eyed,
    top_bottom,
    above_below,
    page_flip,
    native,
    frame_packing,
    cardboard,
    two_screens,
    left,
    right,
};

/// Whether both eyes are in one picture that never changes.
constexpr bool is_still(Output output) {
    return output != Output::page_flip && output != Output::native && output != Output::two_screens;
}

enum class Glasses { red_cyan, green_magenta, amber_blue, red_blue };

enum class Mix { dubois, color, half_color, gray };

enum class SyncCode { none, blue_line, white_line, dlp, edimensional, optical };

enum class Mirror { none, horizontal, vertical };

enum class Viewer { cardboard_v2, cardboard_v1 };

enum class ComposerChoice { automatic, gl, memory };

struct EmitterChoice {
    enum class Kind { none, nvidia_3d_vision, serial, open3doled };

    Kind kind = Kind::none;
    std::string port;

    bool operator==(const EmitterChoice&) const = default;
};

inline constexpr const char* no_profile = "none";
inline constexpr const char* automatic_profile = "auto";
inline constexpr const char* log_to_stderr = "stderr";
inline constexpr const char* software_device = "software";

/// Every setting, at its default. table.cpp gives each its name, values and meaning.
struct Settings {
    Source source = Source::quad;
    SourceAspect source_aspect = SourceAspect::squeezed;
    SgiMode sgi_mode = SgiMode::off;
    std::string profile = no_profile;
    bool force_stereo = false;
    bool stereo = true;
    Output output = Output::automatic;
    bool swap_eyes = false;
    std::optional<int> gap;  ///< Empty for `auto`.
    Glasses glasses = Glasses::red_cyan;
    Mix mix = Mix::dubois;
    bool smoothing = false;
    double shift = 0;
    double crosstalk = 0;
    std::optional<double> separation;   ///< In percent of the width. Empty for `auto`.
    std::optional<double> convergence;  ///< Empty for `auto`.
    SyncCode sync = SyncCode::none;
    double optical_left = 0;  ///< In millimetres from the monitor's edge.
    double optical_top = 0;
    EmitterChoice emitter;
    int emitter_delay = 0;  ///< In microseconds.
    std::filesystem::path emitter_firmware;
    std::optional<int> shutter_delay;  ///< In microseconds. Empty for `auto`.
    std::optional<int> shutter_time;
    bool desktop = false;
    std::vector<std::string> screens;
    Mirror mirror = Mirror::none;
    Viewer viewer = Viewer::cardboard_v2;
    double viewer_width = 130;  ///< In millimetres.
    Hotkeys hotkeys = default_hotkeys();
    std::filesystem::path snapshot_folder;  ///< Empty for `auto`.
    std::optional<Output> save_as;          ///< Empty for `pair`.
    std::filesystem::path record;           ///< Empty for `none`.
    double record_rate = 30;
    std::filesystem::path ffmpeg;  ///< Empty for `auto`.
    ComposerChoice composer = ComposerChoice::automatic;
    int patience = 1;                        ///< In seconds.
    std::filesystem::path offscreen_device;  ///< Empty for `auto`.
    std::filesystem::path log;               ///< Empty for `auto`.

    /// Whether the eyes come from mono windows, each of which then needs a stand-in.
    [[nodiscard]] bool takes_mono_windows() const { return source != Source::quad; }

    /// Whether we may draw the right eye ourselves.
    [[nodiscard]] bool has_own_camera() const { return source >= Source::rerender; }
    /// Whether a program is to find stereo formats when it lists them.
    [[nodiscard]] bool expects_quad_buffers() const {
        return source == Source::quad || source == Source::automatic;
    }

    [[nodiscard]] bool prefers_native() const {
        return output == Output::automatic || output == Output::native;
    }
};

}  // namespace stereoshim
