#pragma once

#include <functional>
#include <optional>

#include "shim/buffers/fan_out.hpp"
#include "shim/hooks/current.hpp"

/// Commands that write or read the pixels of the framebuffer.
namespace stereoshim::hooks {

void tell_source(Context& context, Content content);

/// Runs `command` against the stand-in, if that is where the program draws.
template <class Command>
void draw_with(Repeated what, const Command& command, Coverage coverage = Coverage::partial) {
    Context* context = context_drawing_to_stand_in();
    if (!context) return command();
    context->prepare_to_draw(coverage);
    if (!must_repeat_draws(*context)) return command();
    draw_to_each_image(*context, what, command);
}

void prepare_to_read(Reading reading);

template <class... Args>
void draw(Driver<void(Args...)> driver, Args... args) {
    if (Context* context = context_drawing_to_stand_in()) tell_source(*context, Content::geometry);
    draw_with(Repeated::command, [&] { driver(args...); });
}

void begin(Driver<void(GLenum)> driver, GLenum mode);
void end(Driver<void()> driver);
void clear(Driver<void(GLbitfield)> driver, GLbitfield mask);
void accumulate(Driver<void(GLenum, GLfloat)> driver, GLenum operation, GLfloat value);

/// glClearBuffer addresses one attachment, where the program means every image of an output.
void clear_output(Context& context, GLenum buffer, const std::function<void()>& command);

template <class... Args>
void clear_buffer(Driver<void(GLenum, Args...)> driver, GLenum buffer, Args... args) {
    Context* context = context_drawing_to_stand_in();
    if (!context) return driver(buffer, args...);
    clear_output(*context, buffer, [&] { driver(buffer, args...); });
}

template <class... Args>
void clear_named(Driver<void(GLuint, GLenum, Args...)> driver, GLuint framebuffer, GLenum buffer,
                 Args... args) {
    Context* context = any_context();
    if (framebuffer != 0 || !context || !context->framebuffer().draw().stand_in()) {
        return driver(framebuffer, buffer, args...);
    }
    clear_output(*context, buffer,
                 [&] { driver(context->framebuffer().draw().framebuffer(), buffer, args...); });
}

inline bool is_depth_or_stencil(GLenum format) {
    return format == GL_DEPTH_COMPONENT || format == GL_STENCIL_INDEX || format == GL_DEPTH_STENCIL;
}

template <class... Args>
void read_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum, Args...)> driver, GLint x,
                 GLint y, GLsizei width, GLsizei height, GLenum format, Args... args) {
    prepare_to_read(is_depth_or_stencil(format) ? Reading::resolved_all : Reading::resolved_color);
    driver(x, y, width, height, format, args...);
}

template <class... Args>
void copy_from_framebuffer(Driver<void(Args...)> driver, Args... args) {
    if (recorded(stereo_context(),
                 [&driver, args...] { copy_from_framebuffer(driver, args...); })) {
        return;
    }
    prepare_to_read(Reading::resolved_all);
    driver(args...);
}

void copy_pixels(Driver<void(GLint, GLint, GLsizei, GLsizei, GLenum)> driver, GLint x, GLint y,
                 GLsizei width, GLsizei height, GLenum type);

template <class... Args>
void blit(Driver<void(Args...)> driver, Args... args) {
    if (recorded(stereo_context(), [&driver, args...] { blit(driver, args...); })) return;
    if (Context* context = context_drawing_to_stand_in()) context->prepare_to_draw();
    prepare_to_read(Reading::samples);
    driver(args...);
}

/// Replaces each name that is 0 with the stand-in's.
void prepare_named_blit(GLuint& from, GLuint& to);

template <class... Args>
void blit_named(Driver<void(GLuint, GLuint, Args...)> driver, GLuint from, GLuint to,
                Args... args) {
    prepare_named_blit(from, to);
    driver(from, to, args...);
}

void flush(Driver<void()> driver);
void finish(Driver<void()> driver);

/// Programs set the viewport when they learn of a resize.
void suspect_resize(std::optional<Size> reach);
void viewport(Driver<void(GLint, GLint, GLsizei, GLsizei)> driver, GLint x, GLint y, GLsizei width,
              GLsizei height);

template <class... Args>
void viewport_indexed(Driver<void(Args...)> driver, Args... args) {
    suspect_resize(std::nullopt);
    driver(args...);
}

void use_program(Driver<void(GLuint)> driver, GLuint program);

template <class... Args>
void set_per_buffer_state(Driver<void(Args...)> driver, Args... args) {
    if (Context* context = Context::current()) context->observed.per_buffer_state = true;
    driver(args...);
}

void enable_indexed(Driver<void(GLenum, GLuint)> driver, GLenum capability, GLuint index);
void begin_condition(Driver<void(GLuint, GLenum)> driver, GLuint query, GLenum mode);
void end_condition(Driver<void()> driver);

}  // namespace stereoshim::hooks
