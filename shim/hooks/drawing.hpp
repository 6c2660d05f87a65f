#pragma once

#include <functional>
#include <optional>
#include <tuple>

#include "shim/hooks/arguments.hpp"
#include "shim/hooks/entry_point.hpp"
#include "shim/session/dispatcher.hpp"

/// Commands that draw, and the state that decides how we carry them out.
namespace stereoshim::hooks {

/// Null unless a stereo window may come to use the context.
Context* stereo_context();

template <class... Args>
void draw(Driver<void(Args...)> driver, Args... args) {
    dispatch_draw(Content::of_arrays(), [&] { driver(args...); });
}

template <class... Args>
void draw_in_mode(Driver<void(GLenum, Args...)> driver, GLenum mode, Args... args) {
    dispatch_draw(Content::of_arrays(mode), [&] { driver(mode, args...); });
}

/// The template's parameters say which arguments count the vertices, and the instances if any do.
template <std::size_t Vertices, std::size_t Instances = 0, class... Args>
void draw_counted(Driver<void(Args...)> driver, Args... args) {
    constexpr GLsizei vertices_of_excerpt = 192;
    constexpr GLsizei instances_of_excerpt = 16;
    std::tuple cut{args...};
    const GLsizei vertices = std::get<Vertices>(cut);
    std::get<Vertices>(cut) = std::min(vertices, vertices_of_excerpt);
    if constexpr (Instances > 0)
        std::get<Instances>(cut) = std::min(std::get<Instances>(cut), instances_of_excerpt);
    const auto excerpt = [&] { std::apply(driver, cut); };
    dispatch_draw(
        Content::of_arrays(std::get<0>(cut)), [&] { driver(args...); }, std::cref(excerpt),
        Instances > 0 ? std::nullopt : std::optional(vertices));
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

template <class Signature, class... Args>
void defer_or_pass(ListRecorder::Change change, Driver<Signature> driver, Args... args) {
    Dispatcher* dispatcher = Dispatcher::current_if_watching_vertices();
    Context* context = dispatcher ? &dispatcher->context() : nullptr;
    if (context && !context->observed.in_primitive && context->recorder().can_defer(change))
        return context->recorder().defer(
            change, [&driver, ... copies = kept(args)] { driver(passed(copies)...); });
    admit_to_list({Content::Kind::state});
    driver(passed(args)...);
}

template <class Signature, class... Args>
void change_matrix(Driver<Signature> driver, Args... args) {
    defer_or_pass(ListRecorder::Change::independent_of_attributes, driver, args...);
}

template <class Value>
bool names_color_material(Value value) {
    if constexpr (std::is_same_v<Value, GLenum>) return value == GL_COLOR_MATERIAL;
    return false;
}

template <class... Args>
void change_state(Driver<void(Args...)> driver, Args... args) {
    if constexpr ((std::is_arithmetic_v<Args> && ...)) {
        using Change = ListRecorder::Change;
        const bool tracks_color = (names_color_material(args) || ...);
        defer_or_pass(tracks_color ? Change::other : Change::independent_of_attributes, driver,
                      args...);
    } else {
        admit_to_list({Content::Kind::state});
        driver(args...);
    }
}

inline void track_color(Driver<void(GLenum, GLenum)> driver, GLenum face, GLenum mode) {
    defer_or_pass(ListRecorder::Change::other, driver, face, mode);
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

template <class... Args>
void set_per_buffer_state(Driver<void(Args...)> driver, Args... args) {
    if (Context* context = Context::current()) context->observed.per_buffer_state = true;
    change_state(driver, args...);
}

void enable_indexed(Driver<void(GLenum, GLuint)> driver, GLenum capability, GLuint index);
void begin_condition(Driver<void(GLuint, GLenum)> driver, GLuint query, GLenum mode);
void end_condition(Driver<void()> driver);

}  // namespace stereoshim::hooks
