#pragma once

#include <functional>

#include "shim/hooks/entry_point.hpp"
#include "shim/session/dispatcher.hpp"

/// Display lists. In a list, the driver would select eyes and clear behind our hooks.
namespace stereoshim::hooks {

void new_list(Driver<void(GLuint, GLenum)> driver, GLuint list, GLenum mode);
void end_list(Driver<void()> driver);
void call_list(Driver<void(GLuint)> driver, GLuint list);
void call_lists(Driver<void(GLsizei, GLenum, const void*)> driver, GLsizei count, GLenum type,
                const void* offsets);
void delete_lists(Driver<void(GLuint, GLsizei)> driver, GLuint first, GLsizei count);
GLboolean is_list(Driver<GLboolean(GLuint)> driver, GLuint list);

/// For window-system calls that fill a range of lists themselves, as for the glyphs of a font.
/// `fill(index, count, base)` must compile that part of the range into the lists from `base` on.
void fill_lists(GLuint first, int count, Content::Kind kind,
                const std::function<void(int, int, GLuint)>& fill);

}  // namespace stereoshim::hooks
