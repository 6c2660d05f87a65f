#pragma once

#include <filesystem>
#include <optional>

namespace stereoshim {

enum class Source { quad, above_below, side_by_side, rerender, reproject };

enum class SourceAspect { squeezed, full };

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
    left,
    right,
};

enum class Glasses { red_cyan, green_magenta, amber_blue, red_blue };

enum class Mix { dubois, color, half_color, gray };

inline constexpr const char* log_to_stderr = "stderr";

/// Every setting, at its default. table.cpp gives each its name, values and meaning.
struct Settings {
    Source source = Source::quad;
    SourceAspect source_aspect = SourceAspect::squeezed;
    bool force_stereo = false;
    Output output = Output::automatic;
    bool swap_eyes = false;
    std::optional<int> gap;  ///< Empty for `auto`.
    Glasses glasses = Glasses::red_cyan;
    Mix mix = Mix::dubois;
    double shift = 0;
    double crosstalk = 0;
    std::optional<double> separation;   ///< In percent of the width. Empty for `auto`.
    std::optional<double> convergence;  ///< Empty for `auto`.
    std::filesystem::path log;          ///< Empty for `auto`.

    /// Whether the eyes come from mono windows, each of which then needs a stand-in.
    [[nodiscard]] bool takes_mono_windows() const { return source != Source::quad; }
};

}  // namespace stereoshim
