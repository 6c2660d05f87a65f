#pragma once

#include <array>
#include <functional>
#include <vector>

#include "shim/gl/api.hpp"
#include "shim/gl/capabilities.hpp"

namespace stereoshim::gl {

inline GLint integer(GLenum name) {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

inline std::array<GLint, 4> four_integers(GLenum name) {
    std::array<GLint, 4> values{};
    GetIntegerv(name, values.data());
    return values;
}

/// Changes the program's GL state for the length of a scope. The attribute stack cannot serve:
/// core contexts have none, and the program may have filled it.
class BorrowedState {
public:
    BorrowedState() = default;
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;
    ~BorrowedState();

    void disable(GLenum capability);
    void disable_first(GLenum indexed_capability);
    void pixel_store(GLenum name, GLint value);
    void pixel_transfer(GLenum name, GLfloat value);
    void unbind_buffer(GLenum target, GLenum binding);
    void bind_texture(GLuint texture);
    void bind_renderbuffer(GLuint renderbuffer);
    void bind_framebuffer(GLenum target, GLuint framebuffer);
    /// So that pixels pass between memory and GL unchanged.
    void use_plain_pixels(const Capabilities& capabilities);

    /// Runs `step` when the scope ends, before the steps that were added earlier.
    void at_end(std::function<void()> step) { undo_.push_back(std::move(step)); }

private:
    std::vector<std::function<void()>> undo_;
};

}  // namespace stereoshim::gl
