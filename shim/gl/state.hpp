#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "shim/gl/api.hpp"
#include "shim/gl/capabilities.hpp"
#include "shim/support/geometry.hpp"
#include "shim/support/scope_exit.hpp"

namespace stereoshim::gl {

inline GLint integer(GLenum name) {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

inline GLenum matrix_mode() {
    const GLenum mode = integer(GL_MATRIX_MODE);
    return mode ? mode : GL_MODELVIEW;  // Mesa 22's threaded GL says 0 until a mode has been set.
}

inline std::array<GLint, 4> four_integers(GLenum name) {
    std::array<GLint, 4> values{};
    GetIntegerv(name, values.data());
    return values;
}

inline Rect rectangle(GLenum name) {
    const auto [x, y, width, height] = four_integers(name);
    return {x, y, width, height};
}

inline GLfloat number(GLenum name) {
    GLfloat value = 0;
    GetFloatv(name, &value);
    return value;
}

struct ScissorState {
    bool is_on = false;
    Rect box;

    static ScissorState current() {
        return {IsEnabled(GL_SCISSOR_TEST) != 0, rectangle(GL_SCISSOR_BOX)};
    }
    /// The part of a window that it leaves.
    [[nodiscard]] Rect within(Size window) const {
        return is_on ? intersection(whole(window), box) : whole(window);
    }
};

/// For a framebuffer object. OpenGL ES has no glDrawBuffer.
inline void draw_to_attachment(GLenum attachment) { DrawBuffers(1, &attachment); }

/// The query for the texture that is bound to a target; GL_NONE unless its textures are 2D.
GLenum binding_of(GLenum texture_target);

/// Changes the program's GL state for the length of a scope. The attribute stack cannot serve:
/// core contexts have none, and the program may have filled it.
class BorrowedState {
public:
    BorrowedState() = default;
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;
    ~BorrowedState();

    void enable(GLenum capability);
    void disable(GLenum capability);
    void disable_first(GLenum indexed_capability);
    /// These leave all but the first of an array of viewports alone.
    void scissor(const Capabilities& capabilities, const Rect& box,
                 const ScissorState& before = ScissorState::current());
    void disable_scissor(const Capabilities& capabilities);
    void viewport(const Capabilities& capabilities, const Rect& area);
    void move_viewport(const Capabilities& capabilities, const std::array<GLfloat, 4>& before,
                       int right);

    void clear_color(const std::array<GLfloat, 4>& color);
    void activate_texture_unit(GLuint unit);
    /// Makes the unit active, with no sampler object on it.
    void use_texture_unit(const Capabilities& capabilities, GLuint unit);
    void bind_vertex_array(GLuint array);
    void pause_transform_feedback();
    void use_empty_transform_feedback();
    void pixel_store(GLenum name, GLint value);
    void pixel_transfer(GLenum name, GLfloat value);
    void bind_buffer(GLenum target, GLenum binding, GLuint buffer);
    void unbind_buffer(GLenum target, GLenum binding) { bind_buffer(target, binding, 0); }
    void bind_texture(GLuint texture, GLenum target = GL_TEXTURE_2D);
    void bind_renderbuffer(GLuint renderbuffer);
    /// It asks what is bound unless it is told.
    void bind_framebuffer(GLenum target, GLuint framebuffer, std::optional<GLuint> before = {});
    /// So that pixels pass between memory and GL unchanged.
    void use_plain_pixels(const Capabilities& capabilities);

    /// Runs `step` when the scope ends, before the steps that were added earlier.
    void at_end(std::function<void()> step) { undo_.push_back(std::move(step)); }

private:
    std::vector<std::function<void()>> undo_;
};

}  // namespace stereoshim::gl
