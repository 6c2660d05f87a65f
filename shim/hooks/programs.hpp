#pragma once

#include "shim/hooks/entry_point.hpp"

/// Shader programs, whose sources we need in order to give them a second camera.
namespace stereoshim::hooks {

void link_program(Driver<void(GLuint)> driver, GLuint program);
GLuint create_program(Driver<GLuint(GLenum, GLsizei, const GLchar* const*)> driver, GLenum stage,
                      GLsizei count, const GLchar* const* texts);
void delete_program(Driver<void(GLuint)> driver, GLuint program);
void use_program(Driver<void(GLuint)> driver, GLuint program);

void save_binary(Driver<void(GLuint, GLsizei, GLsizei*, GLenum*, void*)> driver, GLuint program,
                 GLsizei room, GLsizei* length, GLenum* format, void* binary);
void load_binary(Driver<void(GLuint, GLenum, const void*, GLsizei)> driver, GLuint program,
                 GLenum format, const void* binary, GLsizei length);

}  // namespace stereoshim::hooks
