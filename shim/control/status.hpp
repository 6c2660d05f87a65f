#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shim/present/view.hpp"

namespace stereoshim::control {

/// In percent of the width. Negative is in front of the screen.
struct ParallaxRange {
    double nearest = 0;
    double farthest = 0;
};

struct Status {
    int process = 0;
    std::string program;
    Settings settings;
    ViewStatus view;
    std::optional<ParallaxRange> parallax;  ///< Empty if the picture has nothing to measure.
    std::vector<Size> windows;              ///< All that the program has.
    std::filesystem::path movie{};          ///< Empty unless one is being recorded.
};

std::string as_text(const Status& status);
std::string as_json(const Status& status);

}  // namespace stereoshim::control
