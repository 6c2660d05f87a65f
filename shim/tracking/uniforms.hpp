#pragma once

#include <array>
#include <string>
#include <vector>

#include "shim/gl/api.hpp"

namespace stereoshim {

/// A uniform outside any block, or one element of an array of them.
struct Uniform {
    /// Room for the largest type, a matrix of doubles.
    using Value = std::array<GLuint64, 16>;

    std::string name;
    GLenum type = GL_NONE;
    GLint location = -1;  ///< GL's built-in uniforms have none.

    /// Writes as many bytes as the type has.
    void read(GLuint program, Value& value) const;
    /// For the program that is in use.
    void write(const Value& value) const;
    /// GL_NONE unless it samples a kind of texture that can have a twin. A shadow map has none.
    [[nodiscard]] GLenum sampled_target() const;
};

std::vector<Uniform> active_uniforms(GLuint program);

}  // namespace stereoshim
