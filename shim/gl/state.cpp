#include "shim/gl/state.hpp"

namespace stereoshim::gl {

BorrowedState::~BorrowedState() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
}

void BorrowedState::disable(GLenum capability) {
    if (!IsEnabled(capability)) return;
    at_end([=] { Enable(capability); });
    Disable(capability);
}

void BorrowedState::disable_first(GLenum indexed_capability) {
    if (!IsEnabledi(indexed_capability, 0)) return;
    at_end([=] { Enablei(indexed_capability, 0); });
    Disablei(indexed_capability, 0);
}

void BorrowedState::pixel_store(GLenum name, GLint value) {
    const GLint before = integer(name);
    if (before == value) return;
    at_end([=] { PixelStorei(name, before); });
    PixelStorei(name, value);
}

void BorrowedState::pixel_transfer(GLenum name, GLfloat value) {
    GLfloat before = value;
    GetFloatv(name, &before);
    if (before == value) return;
    at_end([=] { PixelTransferf(name, before); });
    PixelTransferf(name, value);
}

void BorrowedState::unbind_buffer(GLenum target, GLenum binding) {
    const GLint before = integer(binding);
    if (before == 0) return;
    at_end([=] { BindBuffer(target, before); });
    BindBuffer(target, 0);
}

void BorrowedState::bind_texture(GLuint texture) {
    at_end([before = integer(GL_TEXTURE_BINDING_2D)] { BindTexture(GL_TEXTURE_2D, before); });
    BindTexture(GL_TEXTURE_2D, texture);
}

void BorrowedState::bind_renderbuffer(GLuint renderbuffer) {
    at_end(
        [before = integer(GL_RENDERBUFFER_BINDING)] { BindRenderbuffer(GL_RENDERBUFFER, before); });
    BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
}

void BorrowedState::bind_framebuffer(GLenum target, GLuint framebuffer) {
    const GLint before = integer(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING
                                                               : GL_DRAW_FRAMEBUFFER_BINDING);
    at_end([=] { BindFramebuffer(target, before); });
    BindFramebuffer(target, framebuffer);
}

}  // namespace stereoshim::gl
