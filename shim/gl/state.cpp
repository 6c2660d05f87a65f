#include "shim/gl/state.hpp"

namespace stereoshim::gl {
namespace {

void set_viewport(const Capabilities& capabilities, const std::array<GLfloat, 4>& to) {
    capabilities.viewport_arrays ? ViewportIndexedfv(0, to.data())
                                 : Viewport(to[0], to[1], to[2], to[3]);
}

}  // namespace

GLenum binding_of(GLenum texture_target) {
    switch (texture_target) {
        case GL_TEXTURE_2D: return GL_TEXTURE_BINDING_2D;
        case GL_TEXTURE_RECTANGLE: return GL_TEXTURE_BINDING_RECTANGLE;
        case GL_TEXTURE_2D_MULTISAMPLE: return GL_TEXTURE_BINDING_2D_MULTISAMPLE;
        default: return GL_NONE;
    }
}

BorrowedState::~BorrowedState() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
}

void BorrowedState::enable(GLenum capability) {
    if (IsEnabled(capability)) return;
    at_end([=] { Disable(capability); });
    Enable(capability);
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

void BorrowedState::scissor(const Capabilities& capabilities, const Rect& box,
                            const ScissorState& before) {
    const bool indexed = capabilities.viewport_arrays;
    const auto set = [indexed](const Rect& to) {
        indexed ? ScissorIndexed(0, to.x, to.y, to.width, to.height)
                : Scissor(to.x, to.y, to.width, to.height);
    };
    at_end([set, before] { set(before.box); });
    set(box);
    if (before.is_on) return;
    at_end([indexed] { indexed ? Disablei(GL_SCISSOR_TEST, 0) : Disable(GL_SCISSOR_TEST); });
    indexed ? Enablei(GL_SCISSOR_TEST, 0) : Enable(GL_SCISSOR_TEST);
}

void BorrowedState::disable_scissor(const Capabilities& capabilities) {
    capabilities.viewport_arrays ? disable_first(GL_SCISSOR_TEST) : disable(GL_SCISSOR_TEST);
}

void BorrowedState::viewport(const Capabilities& capabilities, const Rect& area) {
    std::array<GLfloat, 4> before{};
    GetFloatv(GL_VIEWPORT, before.data());
    at_end([&capabilities, before] { set_viewport(capabilities, before); });
    set_viewport(capabilities, {1.F * area.x, 1.F * area.y, 1.F * area.width, 1.F * area.height});
}

void BorrowedState::move_viewport(const Capabilities& capabilities,
                                  const std::array<GLfloat, 4>& before, int right) {
    at_end([&capabilities, before] { set_viewport(capabilities, before); });
    set_viewport(capabilities,
                 {before[0] + static_cast<GLfloat>(right), before[1], before[2], before[3]});
}

void BorrowedState::clear_color(const std::array<GLfloat, 4>& color) {
    std::array<GLfloat, 4> before{};
    GetFloatv(GL_COLOR_CLEAR_VALUE, before.data());
    at_end([=] { ClearColor(before[0], before[1], before[2], before[3]); });
    ClearColor(color[0], color[1], color[2], color[3]);
}

void BorrowedState::activate_texture_unit(GLuint unit) {
    const GLenum before = integer(GL_ACTIVE_TEXTURE);
    if (before == GL_TEXTURE0 + unit) return;
    at_end([=] { ActiveTexture(before); });
    ActiveTexture(GL_TEXTURE0 + unit);
}

void BorrowedState::use_texture_unit(const Capabilities& capabilities, GLuint unit) {
    activate_texture_unit(unit);
    const GLuint sampler = capabilities.samplers ? integer(GL_SAMPLER_BINDING) : 0;
    if (sampler == 0) return;
    at_end([=] { BindSampler(unit, sampler); });
    BindSampler(unit, 0);
}

void BorrowedState::bind_vertex_array(GLuint array) {
    at_end([before = integer(GL_VERTEX_ARRAY_BINDING)] { BindVertexArray(before); });
    BindVertexArray(array);
}

void BorrowedState::pause_transform_feedback() {
    if (!integer(GL_TRANSFORM_FEEDBACK_ACTIVE) || integer(GL_TRANSFORM_FEEDBACK_PAUSED)) return;
    at_end([] { ResumeTransformFeedback(); });
    PauseTransformFeedback();
}

void BorrowedState::use_empty_transform_feedback() {
    pause_transform_feedback();
    GLuint empty = 0;
    GenTransformFeedbacks(1, &empty);
    at_end([empty, before = integer(GL_TRANSFORM_FEEDBACK_BINDING),
            buffer = integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING)] {
        BindTransformFeedback(GL_TRANSFORM_FEEDBACK, before);
        BindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, buffer);
        DeleteTransformFeedbacks(1, &empty);
    });
    BindTransformFeedback(GL_TRANSFORM_FEEDBACK, empty);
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

void BorrowedState::bind_buffer(GLenum target, GLenum binding, GLuint buffer) {
    const GLuint before = integer(binding);
    if (before == buffer) return;
    at_end([=] { BindBuffer(target, before); });
    BindBuffer(target, buffer);
}

void BorrowedState::bind_texture(GLuint texture, GLenum target) {
    at_end([target, before = integer(binding_of(target))] { BindTexture(target, before); });
    BindTexture(target, texture);
}

void BorrowedState::bind_renderbuffer(GLuint renderbuffer) {
    at_end(
        [before = integer(GL_RENDERBUFFER_BINDING)] { BindRenderbuffer(GL_RENDERBUFFER, before); });
    BindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
}

void BorrowedState::bind_framebuffer(GLenum target, GLuint framebuffer,
                                     std::optional<GLuint> before) {
    if (!before)
        before = integer(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING
                                                       : GL_DRAW_FRAMEBUFFER_BINDING);
    at_end([target, programs = *before] { BindFramebuffer(target, programs); });
    BindFramebuffer(target, framebuffer);
}

void BorrowedState::use_plain_pixels(const Capabilities& capabilities) {
    unbind_buffer(GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING);
    unbind_buffer(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING);
    for (const GLenum name : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT}) pixel_store(name, 4);
    for (const GLenum name : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                              GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
        pixel_store(name, 0);
    }
    if (capabilities.srgb_switch) disable(GL_FRAMEBUFFER_SRGB);
    if (capabilities.is_es) return;
    for (const GLenum name : {GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES}) pixel_store(name, 0);
    if (!capabilities.fixed_function) return;
    for (const GLenum name :
         {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE, GL_DEPTH_SCALE}) {
        pixel_transfer(name, 1);
    }
    for (const GLenum name :
         {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_DEPTH_BIAS, GL_MAP_COLOR,
          GL_MAP_STENCIL, GL_INDEX_SHIFT, GL_INDEX_OFFSET}) {
        pixel_transfer(name, 0);
    }
}

}  // namespace stereoshim::gl
