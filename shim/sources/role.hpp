#pragma once

#include "shim/sources/draw_state.hpp"
#include "shim/sources/scene.hpp"

/// Tells the model from what lies over and behind it, by what is drawn and how.
namespace stereoshim::mono {

enum class Role {
    flat,     ///< An overlay, panel or background, which is the same in both eyes.
    solid,    ///< Part of a scene whose camera we can move.
    foreign,  ///< Part of a scene of which we have only the depth buffer.
};

Role role_of(const DrawState& state, const Content& content, const Scenes& scenes);

/// Whether the draw shows beyond doubt that its projection is a model's.
bool proves_relief(const DrawState& state);

}  // namespace stereoshim::mono
