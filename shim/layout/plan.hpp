#pragma once

#include <optional>
#include <vector>

#include "shim/layout/layout.hpp"

namespace stereoshim {

/// What a surface is to show.
struct Plan {
    enum class Kind {
        still,    ///< One layout, or none to leave the surface alone.
        buffers,  ///< One for each side of the driver's quad buffers.
        fields,   ///< One for each field of a cycle.
    };

    Kind kind = Kind::still;
    std::vector<Layout> layouts;
    /// Takes the place of an anaglyph while the eyes are equal, so that the colours are true.
    std::optional<Layout> for_equal_eyes{};

    /// False if it has only a sync code, or nothing.
    [[nodiscard]] bool shows_pair() const {
        return !layouts.empty() && !layouts.front().panes.empty();
    }
    bool operator==(const Plan&) const = default;
};

}  // namespace stereoshim
