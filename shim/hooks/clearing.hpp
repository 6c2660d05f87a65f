#pragma once

#include "shim/hooks/drawing.hpp"

/// Commands that fill the scissor box, whatever the viewport and the matrices.
namespace stereoshim::hooks {

void clear(Driver<void(GLbitfield)> driver, GLbitfield mask);
void accumulate(Driver<void(GLenum, GLfloat)> driver, GLenum operation, GLfloat value);

/// glClearBuffer addresses one attachment, where the program means every image of an output.
void clear_output(Context& context, GLenum buffer, const Command& command);

template <class... Args>
void clear_buffer(Driver<void(GLenum, Args...)> driver, GLenum buffer, Args... args) {
    admit_to_list({Content::Kind::pixels});
    Context* context = context_drawing_to_stand_in();
    if (!context) return driver(buffer, args...);
    clear_output(*context, buffer, [&] { driver(buffer, args...); });
}

template <class... Args>
void clear_named(Driver<void(GLuint, GLenum, Args...)> driver, GLuint framebuffer, GLenum buffer,
                 Args... args) {
    Context* context = any_context();
    if (framebuffer != 0 || !context || !context->framebuffer().draw().stand_in()) {
        return driver(framebuffer, buffer, args...);
    }
    clear_output(*context, buffer,
                 [&] { driver(context->framebuffer().draw().framebuffer(), buffer, args...); });
}

}  // namespace stereoshim::hooks
