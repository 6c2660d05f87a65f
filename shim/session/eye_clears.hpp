#pragma once

#include "shim/session/dispatcher.hpp"

/// Commands that fill the scissor box, whatever the viewport and the matrices. Each
/// `command` is the program's call.
namespace stereoshim {

void clear_each_eye(Dispatcher& dispatcher, GLbitfield mask, const Command& command);

/// glClearBuffer addresses one attachment, where the program means every image of an output.
void clear_output(Dispatcher& dispatcher, GLenum buffer, const Command& command);

/// For a framebuffer object of the program's. `right` clears the one that is bound for drawing.
void clear_offscreen(Dispatcher& dispatcher, NamedFramebuffer named, const Clearing& clearing,
                     const Command& left, const Command& right);
void accumulate_each_eye(Dispatcher& dispatcher, GLenum operation, GLfloat value,
                         const Command& command);

}  // namespace stereoshim
