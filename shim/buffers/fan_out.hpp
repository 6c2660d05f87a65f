#pragma once

#include "shim/buffers/context.hpp"

/// GL_BACK sends one fragment colour to both eyes. A framebuffer object does the same for the fixed
/// pipeline and gl_FragColor, but gives a shader's own output to the first attachment only. Such a
/// draw is repeated for each image.
namespace stereoshim {

/// For a context that is prepared to draw.
bool must_repeat_draws(Context& context);

/// Runs `command` once for each image, so that all but colour changes just once.
void draw_to_each_image(Context& context, const Content& content, const Command& command);

/// Prepares the context, and has `command` reach every buffer that the program has selected.
void draw_to_selection(Context& context, const Content& content, const Command& command,
                       Coverage coverage = Coverage::partial);

}  // namespace stereoshim
