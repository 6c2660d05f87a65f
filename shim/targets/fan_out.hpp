#pragma once

#include "shim/targets/eye_target.hpp"

/// GL_BACK sends one fragment colour to both eyes. A framebuffer object does the same for the fixed
/// pipeline and gl_FragColor, but gives a shader's own output to the first attachment only. Such a
/// draw is repeated for each image.
namespace stereoshim {

/// For a target that is prepared to draw.
bool must_repeat_draws(BoundTarget& bound);

/// Runs `command` once for each image, so that all but colour changes just once.
void draw_to_each_image(BoundTarget& bound, const Content& content, const Command& command);

/// Prepares the target, and has each command reach its eye's part of the selected buffers.
void draw_eyes_apart(BoundTarget& bound, const Content& content, const Command& left,
                     const Command& right);

/// Prepares the target, and has `command` reach every buffer that the program has selected.
void draw_to_selection(BoundTarget& bound, const Content& content, const Command& command);

/// Calls command(origin) for each eye of a prepared target's atlas, confined to that eye.
void in_each_eye(BoundTarget& bound, const std::function<void(int)>& command);

}  // namespace stereoshim
