#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "shim/tracking/shifted_program.hpp"

namespace stereoshim {

/// What decides whether a draw can be repeated for another eye.
struct ShaderTraits {
    bool moves_vertices = false;
    bool makes_primitives = false;  ///< Of any kind, and in any viewport.
    bool own_matrices = false;      ///< Vertices do not pass through GL's projection matrix.
    bool reads_column = false;      ///< Fragments depend on their x in the framebuffer.
    bool may_write = false;         ///< To counters, storage buffers or images.
};

/// What we know of a shader program as it was last linked.
class LinkedProgram {
public:
    /// `sources` is empty if we have not seen them.
    LinkedProgram(GLuint name, std::vector<ShaderSource> sources);

    [[nodiscard]] GLuint name() const { return name_; }
    [[nodiscard]] const ShaderTraits& traits() const { return traits_; }
    [[nodiscard]] const std::vector<ShaderSource>& sources() const { return sources_; }
    /// Those that may sample a texture with a twin.
    [[nodiscard]] const std::vector<Uniform>& samplers() const { return samplers_; }
    /// The matrices among its uniforms.
    [[nodiscard]] const std::vector<Uniform>& matrices() const { return matrices_; }

    /// Links the copy at the first call. Null if that cannot be done.
    ShiftedProgram* shifted(ObjectNames& objects, const gl::Capabilities& capabilities);

private:
    const GLuint name_;
    const std::vector<ShaderSource> sources_;
    ShaderTraits traits_;
    std::vector<Uniform> samplers_;
    std::vector<Uniform> matrices_;
    std::once_flag is_shifted_;
    std::unique_ptr<ShiftedProgram> shifted_;
};

/// What the current context would draw with.
struct Shaders : ShaderTraits {
    std::vector<std::shared_ptr<LinkedProgram>> programs{};
    std::shared_ptr<LinkedProgram> positioner{};  ///< Has the last stage before the rasterizer.
    GLuint pipeline = 0;
    bool has_fixed_fragments = false;  ///< Texturing is switched on and off for each unit.
};

/// The shader programs of one share group.
class ShaderTable {
public:
    /// Call straight after linking, because the shaders and their text may then be deleted.
    void note_linked(GLuint program);
    /// For a program whose shaders are not attached to it.
    void note_linked(GLuint program, std::vector<ShaderSource> sources);
    void note_deleted(GLuint program);

    /// So that the same binary can be loaded again, with no loss of its sources.
    void note_saved(GLuint program, std::string_view binary);
    /// Empty unless it was saved in this share group.
    [[nodiscard]] std::vector<ShaderSource> sources_of(std::string_view binary) const;

    [[nodiscard]] Shaders current(const gl::Capabilities& capabilities);
    std::shared_ptr<LinkedProgram> find(GLuint program);

private:
    mutable std::mutex mutex_;
    std::map<GLuint, std::shared_ptr<LinkedProgram>> programs_;
    std::vector<GLuint> deleted_;
    std::map<std::size_t, std::vector<ShaderSource>> saved_;  ///< By the hash of the binary.
};

}  // namespace stereoshim
