#pragma once

#include <glm/vec2.hpp>

#include "shim/settings/settings.hpp"
#include "shim/support/geometry.hpp"

namespace stereoshim {

/// One lens of a phone viewer, and the picture that is seen through it. Pixels count from the top
/// left of its pane, and places from 0 to 1 across the picture.
struct Lens {
    glm::dvec2 center{};
    double tangent_per_pixel = 0;
    double k1 = 0;
    double k2 = 0;
    glm::dvec2 field{};  ///< The picture's width and height, as tangents.

    [[nodiscard]] glm::dvec2 place_at(glm::dvec2 pixel) const;
    [[nodiscard]] glm::dvec2 pixel_at(glm::dvec2 place) const;
    bool operator==(const Lens&) const = default;
};

/// For one half of a phone's whole `screen`. The picture keeps its proportions.
Lens lens_for(const Settings& settings, Size screen, const Rect& half, Size picture);

}  // namespace stereoshim
