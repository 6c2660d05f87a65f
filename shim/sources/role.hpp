#pragma once

#include "shim/sources/draw_state.hpp"

/// Tells the model from what lies over and behind it, by what is drawn and how.
namespace stereoshim::mono {

enum class Role {
    flat,     ///< An overlay, panel or background, which is the same in both eyes.
    solid,    ///< Part of a scene whose camera we can move.
    foreign,  ///< Part of a scene of which we have only the depth buffer.
};

/// What has been drawn where a draw is going.
struct Surroundings {
    bool has_scene = false;        ///< With the draw's viewport and kind of camera.
    bool has_other_scene = false;  ///< Over or under it.
    bool has_relief = false;       ///< That camera is known to be a model's.
    bool has_foreign = false;
    bool is_later_layer = false;  ///< The depth buffer has been cleared since a scene was drawn.
    bool scene_is_far_behind = false;
    bool scene_surrounds = false;
};

Role role_of(const DrawState& state, const Content& content, const Surroundings& around);

/// Whether the draw shows beyond doubt that its projection is a model's.
bool proves_relief(const DrawState& state);

}  // namespace stereoshim::mono
