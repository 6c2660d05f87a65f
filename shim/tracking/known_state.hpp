#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <glm/mat4x4.hpp>

#include "shim/tracking/shader_table.hpp"

namespace stereoshim {

/// The program's state that we need at each draw. A question stalls a threaded driver, so each
/// answer is kept until the program makes a call that may change it. Ask only while none of that
/// state is borrowed.
class KnownState {
public:
    enum Kind : unsigned {
        projection_matrix = 1 << 0,
        modelview_matrix = 1 << 1,
        matrices = projection_matrix | modelview_matrix,
        current_matrix = 1 << 2,  ///< Whichever the matrix mode names.
        matrix_mode = 1 << 3,
        switches = 1 << 4,
        render_mode = 1 << 5,
        programs = 1 << 6,
        uniforms = 1 << 7,
        textures = 1 << 8,
        everything = ~0U,
    };

    struct Switches {
        std::array<GLfloat, 4> viewport{};
        gl::ScissorState scissor;
        std::array<GLfloat, 2> depth_range{0, 1};
        GLfloat clear_depth = 1;
        GLenum depth_function = GL_LESS;
        bool depth_is_from_zero = false;  ///< By glClipControl.
        bool tests_depth = false;
        bool writes_depth = false;
        bool blends = false;
        bool replaces_colors = false;  ///< No mask, stencil or logic operation is in the way.
        bool is_lit = false;
        bool discards = false;
        bool feeds_back = false;
    };

    /// An answer, and when it was given.
    template <class Value>
    struct Kept {
        Value value{};
        std::uint64_t given_at = 0;
    };

    void forget(unsigned kinds);
    /// A time, which no other context has.
    [[nodiscard]] std::uint64_t last_change_of(unsigned kinds) const;
    /// Calls `ask` only if one of those kinds may have changed since `kept` was filled. `kept` may
    /// last have been filled in another context.
    template <class Value, class Ask>
    const Value& recall(Kept<Value>& kept, unsigned kinds, const Ask& ask) {
        if (const std::uint64_t last = last_change_of(kinds); kept.given_at != last)
            kept = {ask(), last};
        return kept.value;
    }

    const Switches& all_switches(const gl::Capabilities& capabilities);
    const glm::mat4& matrix(Kind which);
    GLenum mode_of_matrices();
    /// Whether the program selects or takes feedback, and draws nothing.
    bool is_selecting(const gl::Capabilities& capabilities);
    const Shaders& shaders(ShaderTable& table, const gl::Capabilities& capabilities);

    /// These are filled by those who need them.
    Kept<bool> fragments_reach_every_attachment;
    Kept<std::vector<std::pair<GLuint, GLuint>>> sampled_textures;  ///< Each with its unit.

private:
    static constexpr std::size_t kind_count = 9;

    static std::uint64_t first_time();

    const std::uint64_t start_ = first_time();
    std::uint64_t changes_ = 0;
    std::array<std::uint64_t, kind_count> changed_at_{};
    Kept<Switches> switches_;
    std::array<Kept<glm::mat4>, 2> matrices_;
    Kept<GLenum> matrix_mode_;
    Kept<bool> is_selecting_;
    Kept<Shaders> shaders_;
};

}  // namespace stereoshim
