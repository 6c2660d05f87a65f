#pragma once

#include <map>
#include <mutex>
#include <string_view>

#include "shim/gl/api.hpp"
#include "shim/gl/capabilities.hpp"

namespace stereoshim {

/// What decides whether a draw can be repeated for another eye.
struct ShaderTraits {
    bool moves_vertices = false;
    bool own_matrices = false;  ///< Vertices do not pass through GL's projection matrix.
    bool reads_column = false;  ///< Fragments depend on their x in the framebuffer.
    bool may_write = false;     ///< To counters, storage buffers or images.
};

/// True if the text uses `position` other than through its y, z or w.
bool reads_x_of(std::string_view position, std::string_view text);

/// The traits of one share group's programs.
class ShaderTable {
public:
    /// Call straight after linking, because the shaders and their text may then be deleted.
    void inspect(GLuint program);

    /// Of whatever the current context would draw with.
    [[nodiscard]] ShaderTraits current(const gl::Capabilities& capabilities) const;
    /// True for a program whose text we have not seen.
    [[nodiscard]] bool may_write(GLuint program) const;

private:
    mutable std::mutex mutex_;
    std::map<GLuint, ShaderTraits> programs_;
};

}  // namespace stereoshim
