#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <glm/vec4.hpp>

#include "shim/gl/state.hpp"
#include "shim/images/object_names.hpp"
#include "shim/tracking/shader_text.hpp"
#include "shim/tracking/uniforms.hpp"

namespace stereoshim {

class Context;

/// Our copy of one of the program's shader programs, whose positions we can shift and capture. The
/// original stays as it was linked, so it draws the same pixels and gives the same answers.
class ShiftedProgram {
public:
    /// Null if the shaders cannot be changed.
    static std::unique_ptr<ShiftedProgram> link(ObjectNames& objects,
                                                const gl::Capabilities& capabilities,
                                                GLuint original,
                                                const std::vector<ShaderSource>& sources);

    ShiftedProgram(ObjectNames& objects, GLuint original)
        : objects_(objects), original_(original), name_(gl::CreateProgram()) {}
    ShiftedProgram(const ShiftedProgram&) = delete;
    ShiftedProgram& operator=(const ShiftedProgram&) = delete;
    ~ShiftedProgram() { objects_.drop_program(name_); }

    /// Takes the original's place and its uniforms for the length of `state`. `shift` is the value
    /// of `shift_uniform`.
    void stand_in(gl::BorrowedState& state, Context& context, const glm::vec4& shift);

    /// Whether transform feedback gets its positions, and nothing else.
    [[nodiscard]] bool is_capturable() const { return is_capturable_; }

    /// The kind of primitive that comes out when a draw has this mode. Empty if we cannot tell.
    [[nodiscard]] std::optional<GLenum> primitive_for(std::optional<GLenum> mode) const;

private:
    struct UniformPair {
        Uniform original;
        Uniform ours;
        Uniform::Value value{};  ///< That ours has.
    };
    struct BlockPair {
        GLenum kind;
        GLuint original;
        GLuint ours;
    };

    void copy_locations(const gl::Capabilities& capabilities,
                        const std::vector<ShaderSource>& sources) const;
    void pair_uniforms(const gl::Capabilities& capabilities);
    void copy_uniforms();

    ObjectNames& objects_;
    const GLuint original_;
    const GLuint name_;
    GLenum last_stage_ = GL_NONE;
    bool is_capturable_ = false;
    GLint shift_location_ = -1;
    std::mutex mutex_;  ///< Held while it stands in: uniforms are common to all contexts.
    std::uint64_t copied_at_ = 0;  ///< The last change of uniforms that ours have seen.
    std::vector<UniformPair> uniforms_;
    std::vector<BlockPair> blocks_;
};

}  // namespace stereoshim
