#pragma once

#include <filesystem>
#include <optional>

namespace stereoshim {

enum class Source { quad };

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
    bool force_stereo = false;
    Output output = Output::automatic;
    bool swap_eyes = false;
    std::optional<int> gap;  ///< Empty for `auto`.
    Glasses glasses = Glasses::red_cyan;
    Mix mix = Mix::dubois;
    double shift = 0;
    double crosstalk = 0;
    std::filesystem::path log;  ///< Empty for `auto`.
};

}  // namespace stereoshim
