#pragma once

#include <array>
#include <optional>
#include <string>

#include "shim/layout/layout.hpp"
#include "shim/optics/disparity.hpp"

/// Whether a finished pair is good stereo, from its pixels alone.
namespace stereoshim::verdict {

struct Finding {
    bool holds = false;
    std::string words;
    Rect place{};  ///< Of the fault. Empty if it has none.
    Eye eye = left_eye;
};

/// In shares of the width.
struct ParallaxRange {
    double nearest = -0.03;
    double farthest = 0.03;
};

/// It measures the pair once, when a question first needs that.
class Inspection {
public:
    explicit Inspection(const std::array<ConstPixels, 2>& eyes) : eyes_(eyes) {}

    [[nodiscard]] const std::array<ConstPixels, 2>& eyes() const { return eyes_; }
    [[nodiscard]] Size size() const { return eyes_[left_eye].size; }
    const optics::Disparity& disparity();

    Finding eyes_differ();
    Finding shows_one_scene();
    Finding has_no_vertical_parallax();
    Finding has_parallax_within(const ParallaxRange& range);

private:
    std::optional<Finding> find_other_brightness();
    std::optional<Finding> find_unshared_part();
    std::optional<Finding> find_lacking_color();
    std::optional<Finding> find_unlike_edges();

    std::array<ConstPixels, 2> eyes_;
    std::optional<optics::Disparity> disparity_;
};

}  // namespace stereoshim::verdict
