#include "shim/hooks/lists.hpp"

#include <algorithm>
#include <cstring>

#include "shim/hooks/drawing.hpp"

namespace stereoshim::hooks {
namespace {

void call_driver_list(GLuint list) {
    if (Context* context = context_drawing_to_stand_in()) tell_source(*context, Content::unknown);
    draw_with(Repeated::list, [list] { gl::CallList(list); });
}

void play(const ListScript& script) {
    constexpr int max_nesting = 64;  // GL's own, which ends a list that calls itself.
    thread_local int nesting = 0;
    if (nesting == max_nesting) return;
    gl::BorrowedState state;
    state.at_end([] { --nesting; });
    ++nesting;
    for (const auto& step : script) {
        if (const GLuint* segment = std::get_if<GLuint>(&step)) {
            call_driver_list(*segment);
        } else {
            std::get<ListCommand>(step)();
        }
    }
}

/// Whether a call from the open list must be a command. In a stereo group all are, because any
/// callee may be redefined to hold a script.
bool nested_call_is_command(Context* context, std::optional<GLuint> callee) {
    if (!context || !context->recorder().is_recording()) return false;
    ListTable& table = context->group()->lists();
    if (context->group()->is_stereo() || (callee && table.find(*callee))) return true;
    table.note_plain_call();
    return false;
}

template <class Element>
std::vector<GLuint> widened(const void* elements, GLsizei count) {
    std::vector<GLuint> offsets(count);
    for (GLsizei index = 0; index < count; ++index) {
        offsets[index] = static_cast<GLint>(static_cast<const Element*>(elements)[index]);
    }
    return offsets;
}

std::vector<GLuint> big_endian(const void* bytes, GLsizei count, unsigned width) {
    const auto* next = static_cast<const GLubyte*>(bytes);
    std::vector<GLuint> offsets(count);
    for (GLuint& offset : offsets) {
        for (unsigned byte = 0; byte < width; ++byte) offset = offset << 8U | *next++;
    }
    return offsets;
}

/// Empty if the type is invalid.
std::vector<GLuint> decode_offsets(GLsizei count, GLenum type, const void* offsets) {
    switch (type) {
        case GL_BYTE: return widened<GLbyte>(offsets, count);
        case GL_UNSIGNED_BYTE: return widened<GLubyte>(offsets, count);
        case GL_SHORT: return widened<GLshort>(offsets, count);
        case GL_UNSIGNED_SHORT: return widened<GLushort>(offsets, count);
        case GL_INT:
        case GL_UNSIGNED_INT: return widened<GLuint>(offsets, count);
        case GL_FLOAT: return widened<GLfloat>(offsets, count);
        case GL_2_BYTES:
        case GL_3_BYTES:
        case GL_4_BYTES: return big_endian(offsets, count, type - GL_2_BYTES + 2);
        default: return {};
    }
}

}  // namespace

void new_list(Driver<void(GLuint, GLenum)> driver, GLuint list, GLenum mode) {
    Context* context = any_context();
    const bool valid = context && !context->recorder().list() && list != 0 &&
                       (mode == GL_COMPILE || mode == GL_COMPILE_AND_EXECUTE);
    if (!valid) return driver(list, mode);
    context->recorder().begin(list, mode);
}

void end_list(Driver<void()> driver) {
    Context* context = Context::current();
    if (!context || !context->recorder().is_recording()) return driver();
    // A list that is only compiled may leave its primitive for another list to end.
    const bool leaves_primitive_open = context->observed.in_primitive;
    if (leaves_primitive_open && context->recorder().executes()) return driver();
    context->observed.in_primitive = false;
    if (leaves_primitive_open) {
        recorded(stereo_context(), [] { Context::current()->observed.in_primitive = true; });
    }
    context->recorder().end();
}

void call_list(Driver<void(GLuint)> driver, GLuint list) {
    Context* context = Context::current();
    if (!context) return driver(list);
    if (nested_call_is_command(any_context(), list)) {
        return context->recorder().record([&driver, list] { call_list(driver, list); });
    }
    if (const auto script = context->group()->lists().find(list)) return play(*script);
    call_driver_list(list);
}

void call_lists(Driver<void(GLsizei, GLenum, const void*)> driver, GLsizei count, GLenum type,
                const void* offsets) {
    const auto call_driver = [&] {
        draw_with(Repeated::list, [&] { driver(count, type, offsets); });
    };
    Context* context = any_context();
    if (!context || count <= 0 || !offsets) return call_driver();
    const ListTable& table = context->group()->lists();
    const bool is_command = nested_call_is_command(context, std::nullopt);
    if (table.is_empty() && !is_command) return call_driver();

    const std::vector<GLuint> decoded = decode_offsets(count, type, offsets);
    const GLuint base = gl::integer(GL_LIST_BASE);
    const bool has_script = std::any_of(decoded.begin(), decoded.end(),
                                        [&](GLuint offset) { return table.find(base + offset); });
    if (decoded.empty() || (!has_script && !is_command)) return call_driver();
    if (recorded(context, [&driver, count, decoded] {
            call_lists(driver, count, GL_UNSIGNED_INT, decoded.data());
        })) {
        return;
    }
    if (!has_script) return call_driver();
    for (const GLuint offset : decoded) call_list(gl::CallList, base + offset);
}

void delete_lists(Driver<void(GLuint, GLsizei)> driver, GLuint first, GLsizei count) {
    Context* context = any_context();
    if (!context || count <= 0 || context->group()->lists().is_empty()) return driver(first, count);
    context->group()->lists().erase(first, count);
}

GLboolean is_list(Driver<GLboolean(GLuint)> driver, GLuint list) {
    Context* context = any_context();
    const auto known = context ? context->group()->lists().has(list) : std::nullopt;
    return known ? static_cast<GLboolean>(*known) : driver(list);
}

void fill_lists(GLuint first, int count, const std::function<void(int, int, GLuint)>& fill) {
    Context* context = any_context();
    if (!context || context->group()->lists().is_empty()) return fill(0, count, first);
    ListTable& table = context->group()->lists();
    // The whole range must exist before we take names for segments, or we might take some of it.
    std::vector<int> displaced;
    for (int start = 0, index = 0; index <= count; ++index) {
        if (index < count && !table.has(first + index).has_value()) continue;
        if (index > start) fill(start, index - start, first + start);
        if (index < count) displaced.push_back(index);
        start = index + 1;
    }
    for (const int index : displaced) {
        const GLuint segment = table.first_segment(first + index);
        fill(index, 1, segment);
        table.define(first + index, {segment});
    }
}

}  // namespace stereoshim::hooks
