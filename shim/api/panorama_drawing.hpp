#pragma once

#include <array>
#include <functional>

#include "shim/capture/panorama_tiles.hpp"
#include "shim/gl/capabilities.hpp"

namespace stereoshim::panorama {

struct Scene {
    double separation = 0;
    Range range;
    std::function<void(const glm::dmat4& projection)> draw;
    std::function<void(double done)> report;  ///< Throws to stop.
};

/// Draws both eyes in the current context, and leaves its state as it was. False if the driver
/// has no room for a framebuffer.
bool render(const Scene& scene, const gl::Capabilities& capabilities,
            const std::array<Pixels, 2>& eyes);

}  // namespace stereoshim::panorama
