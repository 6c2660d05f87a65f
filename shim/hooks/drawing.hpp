#pragma once

#include <functional>
#include <optional>

#include "shim/hooks/entry_point.hpp"
#include "shim/session/dispatcher.hpp"

/// Commands that draw, and the state that decides how we carry them out.
namespace stereoshim::hooks {

template <class... Args>
void draw(Driver<void(Args...)> driver, Args... args) {
    dispatch_draw(Content::of_arrays(), [&] { driver(args...); });
}

template <class... Args>
void draw_pixels(Driver<void(Args...)> driver, Args... args) {
    dispatch_draw({Content::Kind::pixels}, [&] { driver(args...); });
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
    dispatch_draw(rectangle_between(corner, opposite), [&] { driver(corner, opposite); });
}

template <class Value>
void rectangle(Driver<void(Value, Value, Value, Value)> driver, Value x0, Value y0, Value x1,
               Value y1) {
    const std::array corners{x0, y0, x1, y1};
    dispatch_draw(rectangle_between(&corners[0], &corners[2]), [&] { driver(x0, y0, x1, y1); });
}

template <class... Args>
void change_state(Driver<void(Args...)> driver, Args... args) {
    admit_to_list({Content::Kind::state});
    driver(args...);
}

void note_linked(GLuint program);

template <class... Args>
void link_program(Driver<void(GLuint, Args...)> driver, GLuint program, Args... args) {
    driver(program, args...);
    note_linked(program);
}

void flush(Driver<void()> driver);
void finish(Driver<void()> driver);

/// Programs set the viewport when they learn of a resize.
void note_viewport(const Rect& viewport);
void viewport(Driver<void(GLint, GLint, GLsizei, GLsizei)> driver, GLint x, GLint y, GLsizei width,
              GLsizei height);

template <class... Args>
void viewport_indexed(Driver<void(Args...)> driver, Args... args) {
    change_state(driver, args...);
    if (Dispatcher::ready()) note_viewport(gl::rectangle(GL_VIEWPORT));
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
