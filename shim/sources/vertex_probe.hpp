#pragma once

#include <vector>

#include <glm/vec4.hpp>

#include "shim/tracking/context.hpp"

namespace stereoshim::mono {

/// Where the first primitives of a draw go, in clip space.
struct ProbedVertices {
    std::vector<glm::vec4> positions;  ///< Empty if they could not be captured.
    std::size_t per_primitive = 3;
};

/// Runs the draw's vertices through transform feedback, and leaves no trace. It waits for the
/// driver.
/// Unless it `is_thorough`, it takes only the first few.
ProbedVertices probe_vertices(Context& context, ShiftedProgram& program, const Draw& draw,
                              bool is_thorough);

}  // namespace stereoshim::mono
