#include "shim/targets/attachments.hpp"

#include "shim/gl/state.hpp"

namespace stereoshim {
namespace {

std::vector<GLenum> selected_buffers(GLenum target) {
    if (target == GL_READ_FRAMEBUFFER) return {static_cast<GLenum>(gl::integer(GL_READ_BUFFER))};
    std::vector<GLenum> buffers(gl::integer(GL_MAX_DRAW_BUFFERS));
    for (GLenum index = 0; index < buffers.size(); ++index)
        buffers[index] = gl::integer(GL_DRAW_BUFFER0 + index);
    while (buffers.size() > 1 && buffers.back() == GL_NONE) buffers.pop_back();
    return buffers;
}

}  // namespace

GLbitfield Attachment::buffer_bit() const {
    switch (point) {
        case GL_DEPTH_ATTACHMENT: return GL_DEPTH_BUFFER_BIT;
        case GL_STENCIL_ATTACHMENT: return GL_STENCIL_BUFFER_BIT;
        default: return GL_COLOR_BUFFER_BIT;
    }
}

Attachments Attachments::bound_to(GLenum target) {
    Attachments result;
    result.framebuffer = gl::integer(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING
                                                                   : GL_DRAW_FRAMEBUFFER_BINDING);
    if (result.framebuffer == 0 || gl::CheckFramebufferStatus(target) != GL_FRAMEBUFFER_COMPLETE)
        return result;

    result.buffers = selected_buffers(target);
    std::vector<GLenum> points = result.buffers;
    std::erase(points, GL_NONE);
    points.insert(points.end(), {GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT});
    for (const GLenum point : points) {
        const auto get = [&](GLenum name) {
            GLint value = 0;
            gl::GetFramebufferAttachmentParameteriv(target, point, name, &value);
            return static_cast<GLuint>(value);
        };
        const GLenum type = get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
        if (type == GL_NONE) continue;
        const bool is_texture = type == GL_TEXTURE;
        result.images.push_back(
            {point,
             {is_texture ? ObjectKind::texture : ObjectKind::renderbuffer,
              get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)},
             !is_texture || (!get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) &&
                             !get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE))});
    }
    return result;
}

}  // namespace stereoshim
