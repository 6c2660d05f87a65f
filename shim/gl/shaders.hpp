#pragma once

#include <array>
#include <set>
#include <string>

#include "shim/gl/api.hpp"
#include "shim/gl/capabilities.hpp"

/// Shader programs, the program's and ours.
namespace stereoshim::gl {

/// In the order that a vertex passes them.
inline constexpr std::array<GLenum, 5> shader_stages{GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER,
                                                     GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                                                     GL_FRAGMENT_SHADER};

GLint program_value(GLuint program, GLenum name);

/// The one that draws, or those of the stages of a pipeline.
std::set<GLuint> programs_in_use(const Capabilities& capabilities);

/// The pipeline that draws; 0 if there is none, or a program overrides it.
GLuint pipeline_in_use(const Capabilities& capabilities);

/// 0 if the stage is empty, or the context has no such stage.
GLuint program_in_stage(const Capabilities& capabilities, GLuint pipeline, GLenum stage);

/// A deleted program lives on only while it is in use, and one whose last link failed cannot be
/// used again.
bool is_lost_once_replaced(GLuint program);

/// Compiles a shader that lasts as long as the program.
void attach_shader(GLuint program, GLenum stage, const std::string& source);

/// For a shader of our own. Throws with the driver's complaint.
GLuint link_program(const std::string& vertex_source, const std::string& fragment_source);

/// Call after the first draw with such a shader, which a driver may compile on a thread of its own.
/// With zink, a program that ended meanwhile would crash as exit takes the compiler apart.
inline void await_compiler() { Finish(); }

}  // namespace stereoshim::gl
