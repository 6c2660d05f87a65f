#pragma once

#include <vector>

#include "shim/images/object_names.hpp"

namespace stereoshim {

struct Attachment {
    GLenum point = GL_NONE;
    ObjectName object{};
    bool is_first_level = true;  ///< And no face of a cube.

    /// Its bit in the mask of a clear or a blit.
    [[nodiscard]] GLbitfield buffer_bit() const;
    bool operator==(const Attachment&) const = default;
};

/// What commands reach through one of the program's framebuffer objects.
struct Attachments {
    GLuint framebuffer = 0;
    std::vector<GLenum> buffers;  ///< Those that are selected for drawing, or the one for reading.
    std::vector<Attachment> images;  ///< Empty unless the framebuffer is complete.

    /// Of what is bound to GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER.
    static Attachments bound_to(GLenum target);
    bool operator==(const Attachments&) const = default;
};

}  // namespace stereoshim
