#pragma once

#include "shim/hooks/entry_point.hpp"
#include "shim/session/dispatcher.hpp"

namespace stereoshim::hooks {

/// The program is about to use this name. If an object of ours has it, the object moves away, so
/// the program finds what it would have found without us.
void claim(ObjectKind kind, GLuint name);
void claim(ObjectKind kind, GLsizei count, const GLuint* names);

}  // namespace stereoshim::hooks
