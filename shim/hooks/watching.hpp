#pragma once

#include "shim/session/dispatcher.hpp"

/// What entry points do first, so that we may hold primitives back and need not ask for state.
namespace stereoshim::hooks {

void end_open_run() noexcept;
void catch_up_while_watching() noexcept;

/// Draws the primitives that are held back, before a call that could change or see them.
inline void end_run() noexcept {
    if (Dispatcher::is_watching_vertices()) end_open_run();
}

/// The same, and an open display list gets ready for a call that goes to the driver.
inline void catch_up() noexcept {
    if (Dispatcher::is_watching_vertices()) catch_up_while_watching();
}

/// `kinds` are those of KnownState.
void note_change(unsigned kinds) noexcept;
void admit_change_to_list() noexcept;

/// A program may choose a buffer's name itself, and it may be the name of one of ours.
void note_buffer_use(GLenum target, GLuint buffer) noexcept;
inline void note_buffer_use(GLenum target, GLuint /*index*/, GLuint buffer, GLintptr /*offset*/ = 0,
                            GLsizeiptr /*size*/ = 0) noexcept {
    note_buffer_use(target, buffer);
}
inline void note_buffer_use(GLsizei count, const GLuint* buffers) noexcept {
    for (GLsizei index = 0; buffers && index < count; ++index)
        note_buffer_use(GL_NONE, buffers[index]);
}

/// These two look for ways to read the alpha of a colour buffer.
template <class... Enums>
void note_blending(Enums... arguments) noexcept {
    const auto reads_alpha = [](GLenum name) {
        return name == GL_DST_ALPHA || name == GL_ONE_MINUS_DST_ALPHA ||
               name == GL_SRC_ALPHA_SATURATE || (name >= GL_MULTIPLY && name <= GL_HSL_LUMINOSITY);
    };
    if ((reads_alpha(arguments) || ...)) DestinationAlpha::note_use();
}
void note_shader_source(GLuint shader, GLsizei count, const GLchar* const* strings,
                        const GLint* lengths) noexcept;

}  // namespace stereoshim::hooks
