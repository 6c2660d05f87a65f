#pragma once

#include "shim/session/dispatcher.hpp"

/// Commands that fill the scissor box of a stand-in, whatever the viewport and the matrices. Each
/// `command` is the program's call.
namespace stereoshim {

void clear_each_eye(Dispatcher& dispatcher, GLbitfield mask, const Command& command);

/// glClearBuffer addresses one attachment, where the program means every image of an output.
void clear_output(Dispatcher& dispatcher, GLenum buffer, const Command& command);

void accumulate_each_eye(Dispatcher& dispatcher, GLenum operation, GLfloat value,
                         const Command& command);

}  // namespace stereoshim
