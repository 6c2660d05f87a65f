#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "shim/hooks/arguments.hpp"
#include "shim/hooks/entry_point.hpp"
#include "shim/hooks/watching.hpp"
#include "shim/session/dispatcher.hpp"

/// Immediate mode: glBegin, glEnd and all that may come between them.
namespace stereoshim::hooks {

inline void begin(Driver<void(GLenum)> driver, GLenum mode) {
    Dispatcher* dispatcher = mode <= GL_PATCHES ? Dispatcher::ready() : nullptr;
    if (dispatcher && dispatcher->begin_in_run(mode)) return;
    const GuestScope scope;
    end_run();
    dispatcher ? dispatcher->begin_primitive(mode, [&driver, mode] { driver(mode); })
               : driver(mode);
}

inline void end(Driver<void()> driver) {
    Dispatcher* dispatcher = Dispatcher::current();
    if (dispatcher && dispatcher->end_in_run()) return;
    const GuestScope scope;
    end_run();
    dispatcher ? dispatcher->end_primitive(std::cref(driver)) : driver();
}

/// Whether comparing it can raise no floating-point trap. Masking those takes longer than a vertex.
inline bool is_normal_or_zero(float value) {
    const std::uint32_t magnitude = std::bit_cast<std::uint32_t>(value) << 1;
    return magnitude == 0 || (magnitude >> 24) - 1 < 254;
}

template <class Value, std::size_t Count>
void add_point(Content& content, std::span<const Value, Count> point) {
    // The driver makes floats of them too.
    const glm::vec3 place(point[0], point[1],
                          Count > 2 ? point[std::min<std::size_t>(2, Count - 1)] : 0);
    if (Count < 4 && is_normal_or_zero(place.x) && is_normal_or_zero(place.y) &&
        is_normal_or_zero(place.z))
        return content.add_vertex(place, Count > 2);
    const QuietArithmetic quiet;
    const auto weight = static_cast<float>(Count == 4 ? point.back() : 1);
    weight == 0 ? content.add_hidden_vertex() : content.add_vertex(place / weight, Count > 2);
}
template <class Value, class... Others>
void add_point(Content& content, Value x, Value y, Others... others) {
    const std::array point{x, y, others...};
    add_point(content, std::span(point));
}

/// `note` adds the call to the content of the primitive or list that it is part of.
template <bool IsVertex, class Note, class Signature, class... Args>
void pass_or_record(const Note& note, Driver<Signature> driver, Args... args) {
    if (Dispatcher* dispatcher = Dispatcher::current_if_watching_vertices()) {
        Context& context = dispatcher->context();
        PrimitiveRecorder& primitive = context.primitive();
        if (IsVertex && !primitive.is_running()) end_run();
        if (primitive.is_running() || primitive.has_run()) {
            note(primitive.content());
            primitive.append([&driver, ... copies = kept(args)] { driver(passed(copies)...); });
            if constexpr (IsVertex) primitive.mark_vertex();
            return;
        }
        if (Content* content = context.recorder().open_content(!IsVertex)) note(*content);
    }
    driver(passed(args)...);
}

template <class Signature, class... Args>
void vertex(Driver<Signature> driver, Args... args) {
    pass_or_record<true>([&](Content& content) { add_point(content, args...); }, driver, args...);
}

template <class Signature, class... Args>
void hidden_vertex(Driver<Signature> driver, Args... args) {
    pass_or_record<true>([](Content& content) { content.add_hidden_vertex(); }, driver, args...);
}

template <Content::Attribute Which, class Signature, class... Args>
void attribute(Driver<Signature> driver, Args... args) {
    pass_or_record<false>([](Content& content) { content.add_attribute(Which); }, driver, args...);
}

/// How many values a glMaterial call reads. None if the name is an error.
inline std::size_t material_values(GLenum name) {
    switch (name) {
        case GL_AMBIENT:
        case GL_DIFFUSE:
        case GL_SPECULAR:
        case GL_EMISSION:
        case GL_AMBIENT_AND_DIFFUSE: return 4;
        case GL_COLOR_INDEXES: return 3;
        case GL_SHININESS: return 1;
        default: return 0;
    }
}

template <class Value>
void material_vector(Driver<void(GLenum, GLenum, const Value*)> driver, GLenum face, GLenum name,
                     const Value* values) {
    std::array<Value, 4> padded{};
    std::copy_n(values, material_values(name), padded.begin());
    attribute<Content::material>(driver, face, name, padded);
}

/// Runs a call that sets the raster position, and tells the source.
template <class Call>
void move_raster_to(const std::optional<Content>& point, const Call& call) {
    const Context* context = Context::current();
    if (!context || !context->group()->has_sources()) return call();
    dispatch(Listing::scripted, Reach::any, call, [=](Dispatcher& dispatcher, const Command& move) {
        move();
        dispatcher.note_raster_position(point);
    });
}

template <class Signature, class... Args>
void raster_position(Driver<Signature> driver, Args... args) {
    Content point{Content::Kind::pixels};
    add_point(point, args...);
    move_raster_to(point, [&driver, ... copies = kept(args)] { driver(passed(copies)...); });
}

template <class Signature, class... Args>
void window_position(Driver<Signature> driver, Args... args) {
    move_raster_to({}, [&driver, ... copies = kept(args)] { driver(passed(copies)...); });
}

}  // namespace stereoshim::hooks
