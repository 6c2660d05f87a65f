#pragma once

#include <array>

#include "shim/gl/api.hpp"

namespace stereoshim {

/// The containers that our work needs in one context. Making one stalls a threaded driver, so they
/// are kept. They hold nothing between uses.
class ScratchObjects {
public:
    GLuint framebuffer(GLenum target) {
        GLuint& name = framebuffers_[target == GL_READ_FRAMEBUFFER];
        if (!name) gl::GenFramebuffers(1, &name);
        return name;
    }

    GLuint vertex_array() {
        if (!vertex_array_) gl::GenVertexArrays(1, &vertex_array_);
        return vertex_array_;
    }

    /// Lets go of a name that the program wants.
    void vacate(GLuint framebuffer) {
        for (GLuint& name : framebuffers_) {
            if (name && name == framebuffer) gl::DeleteFramebuffers(1, &framebuffer);
            if (name == framebuffer) name = 0;
        }
    }

    /// Call while the context is current.
    void release() {
        for (const GLuint name : std::array(framebuffers_)) vacate(name);
        if (vertex_array_) gl::DeleteVertexArrays(1, &vertex_array_);
        vertex_array_ = 0;
    }

private:
    std::array<GLuint, 2> framebuffers_{};
    GLuint vertex_array_ = 0;
};

}  // namespace stereoshim
