#pragma once

#include <cstdint>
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

template <class... Args>
void end_query(Driver<void(GLenum, Args...)> driver, GLenum target, Args... args) {
    if (Dispatcher::ready()) Context::current()->queries().note_end(target);
    admit_to_list({Content::Kind::state});
    driver(target, args...);
}

/// What a query's result lacks because we interrupted it.
std::uint64_t carried_count(GLuint query, GLenum name);

template <class Value>
void get_query_object(Driver<void(GLuint, GLenum, Value*)> driver, GLuint query, GLenum name,
                      Value* value) {
    driver(query, name, value);
    if (const std::uint64_t carried = carried_count(query, name)) {
        *value += static_cast<Value>(carried);
    }
}

}  // namespace stereoshim::hooks
