#pragma once

#include <optional>
#include <span>

#include "shim/support/geometry.hpp"

namespace stereoshim {

enum class Packed { above_below, side_by_side };

/// In GL's window coordinates.
struct EyeAreas {
    Rect left;
    Rect right;

    bool operator==(const EyeAreas&) const = default;
};

/// The largest two of these areas that lie as two eyes would. The others are panels and overlays.
std::optional<EyeAreas> find_eye_areas(Packed packed, std::span<const Rect> areas, Size window);

}  // namespace stereoshim
