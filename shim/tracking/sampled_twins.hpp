#pragma once

#include <vector>

#include "shim/tracking/context.hpp"

namespace stereoshim {

/// A texture that a draw reads, and that has a right eye.
struct SampledTwin {
    GLuint unit = 0;
    TwinRef twin;
};

std::vector<SampledTwin> find_sampled_twins(Context& context);

/// Binds each right eye in its texture's place, to be sampled in the same way.
void bind_right_eyes(gl::BorrowedState& state, const gl::Capabilities& capabilities,
                     const std::vector<SampledTwin>& sampled);

}  // namespace stereoshim
