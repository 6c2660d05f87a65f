#pragma once

#include <functional>
#include <optional>

#include "shim/buffers/fan_out.hpp"
#include "shim/hooks/current.hpp"

/// Commands that draw, and the state that decides how we carry them out.
namespace stereoshim::hooks {

/// Carries out a command that draws, wherever the program has directed it.
void draw_content(Context& context, const Content& content, const Command& command);

void call_segment(const Segment& segment);

/// The draw goes to a list, or to a framebuffer other than the stand-in.
void note_draw_elsewhere(Context& context);

/// Calls command(origin) for each eye of the prepared stand-in's spread, confined to that eye.
void in_each_eye(Context& context, const std::function<void(int)>& command);

template <class Call>
void draw_with(const Content& content, const Call& call) {
    Context* context = stereo_context();
    context ? draw_content(*context, content, std::cref(call)) : call();
}

template <class... Args>
void draw(Driver<void(Args...)> driver, Args... args) {
    draw_with(Content::of_arrays(), [&] { driver(args...); });
}

template <class... Args>
void draw_pixels(Driver<void(Args...)> driver, Args... args) {
    draw_with({Content::Kind::pixels}, [&] { driver(args...); });
}

template <class Value>
Content rectangle_between(const Value* corner, const Value* opposite) {
    Content content{Content::Kind::geometry};
    for (const Value* each : {corner, opposite}) content.add_vertex({each[0], each[1], 0}, false);
    return content;
}

template <class Value>
void rectangle(Driver<void(const Value*, const Value*)> driver, const Value* corner,
               const Value* opposite) {
    draw_with(rectangle_between(corner, opposite), [&] { driver(corner, opposite); });
}

template <class Value>
void rectangle(Driver<void(Value, Value, Value, Value)> driver, Value x0, Value y0, Value x1,
               Value y1) {
    const std::array corners{x0, y0, x1, y1};
    draw_with(rectangle_between(&corners[0], &corners[2]), [&] { driver(x0, y0, x1, y1); });
}

template <class... Args>
void change_state(Driver<void(Args...)> driver, Args... args) {
    admit_state_to_list();
    driver(args...);
}

template <class... Args>
void link_program(Driver<void(GLuint, Args...)> driver, GLuint program, Args... args) {
    driver(program, args...);
    if (Context* context = context_with_source()) context->group()->shaders().inspect(program);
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
    change_state(driver, args...);
}

void use_program(Driver<void(GLuint)> driver, GLuint program);

template <class... Args>
void set_per_buffer_state(Driver<void(Args...)> driver, Args... args) {
    if (Context* context = Context::current()) context->observed.per_buffer_state = true;
    change_state(driver, args...);
}

void enable_indexed(Driver<void(GLenum, GLuint)> driver, GLenum capability, GLuint index);
void begin_condition(Driver<void(GLuint, GLenum)> driver, GLuint query, GLenum mode);
void end_condition(Driver<void()> driver);

}  // namespace stereoshim::hooks
