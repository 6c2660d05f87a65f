#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

#include "shim/hooks/entry_point.hpp"
#include "shim/session/dispatcher.hpp"

/// Questions about the framebuffer. The driver's window has the same format as the stand-in, so
/// it answers all but those that concern stereo.
namespace stereoshim::hooks {

/// Empty where the driver should answer.
std::optional<GLint> own_answer(GLenum name);

template <class Value>
void get(Driver<void(GLenum, Value*)> driver, GLenum name, Value* values) {
    const std::optional<GLint> answer = values ? own_answer(name) : std::nullopt;
    if (!answer) return driver(name, values);
    *values = static_cast<Value>(std::is_same_v<Value, GLboolean> ? *answer != 0 : *answer);
}

using AttachmentQuery = Driver<void(GLuint, GLenum, GLenum, GLint*)>;
void get_attachment(AttachmentQuery driver, GLenum target, GLenum attachment, GLenum name,
                    GLint* values);
void get_named_attachment(AttachmentQuery driver, GLuint framebuffer, GLenum attachment,
                          GLenum name, GLint* values);

using ParameterQuery = Driver<void(GLuint, GLenum, GLint*)>;
void get_parameter(ParameterQuery driver, GLenum target, GLenum name, GLint* values);
void get_named_parameter(ParameterQuery driver, GLuint framebuffer, GLenum name, GLint* values);

void begin_query(Driver<void(GLenum, GLuint)> driver, GLenum target, GLuint query);
void begin_query_indexed(Driver<void(GLenum, GLuint, GLuint)> driver, GLenum target, GLuint index,
                         GLuint query);

template <class... Index>
void end_query(Driver<void(GLenum, Index...)> driver, GLenum target, Index... index) {
    if (scripted(Listing::scripted, [=, &driver] { end_query(driver, target, index...); })) return;
    if (Dispatcher::ready()) Context::current()->queries().note_end(target, (index + ... + 0));
    driver(target, index...);
}

/// Empty unless `name` asks for the result of a query that we have interrupted.
std::optional<std::uint64_t> total_of_query(GLuint query, GLenum name);
/// 0 if none is bound.
GLuint query_buffer();
void write_to_buffer(GLuint buffer, GLintptr offset, std::span<const std::byte> value);

template <class Value>
Value saturated(std::uint64_t count) {
    return static_cast<Value>(std::min<std::uint64_t>(count, std::numeric_limits<Value>::max()));
}

template <class Value>
void buffer_query(Driver<void(GLuint, GLuint, GLenum, GLintptr)> driver, GLuint query,
                  GLuint buffer, GLenum name, GLintptr offset) {
    driver(query, buffer, name, offset);
    if (const auto total = total_of_query(query, name))
        write_to_buffer(
            buffer, offset,
            std::as_bytes(std::span<const Value>(std::array{saturated<Value>(*total)})));
}

template <class Value>
void get_query_object(Driver<void(GLuint, GLenum, Value*)> driver, GLuint query, GLenum name,
                      Value* value) {
    driver(query, name, value);
    const auto total = total_of_query(query, name);
    if (!total) return;
    const auto result = saturated<Value>(*total);
    const GLuint buffer = query_buffer();
    if (!buffer) *value = result;
    if (buffer)
        write_to_buffer(buffer, reinterpret_cast<GLintptr>(value),
                        std::as_bytes(std::span(&result, 1)));
}

GLenum get_error(Driver<GLenum()> driver);

}  // namespace stereoshim::hooks
