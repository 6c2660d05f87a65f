#pragma once

#include <glm/mat3x3.hpp>

#include "shim/settings/settings.hpp"

namespace stereoshim {

/// colour = left * left eye's colour + right * right eye's colour
struct Anaglyph {
    glm::mat3 left{0};
    glm::mat3 right{0};
    bool in_linear_light = false;

    bool operator==(const Anaglyph&) const = default;
};

Anaglyph anaglyph_for(Glasses glasses, Mix mix);

}  // namespace stereoshim
