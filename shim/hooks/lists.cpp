#include "shim/hooks/lists.hpp"

#include <algorithm>
#include <cstring>

namespace stereoshim::hooks {
namespace {

/// Null between glBegin and glEnd.
Context* ready_context() { return Dispatcher::ready() ? Context::current() : nullptr; }

/// Null unless the script is one segment and no more.
const Segment* sole_segment(const ListScript& script) {
    return script.size() == 1 ? std::get_if<Segment>(&script.front()) : nullptr;
}

void note_list_in_primitive(Context& context) {
    PrimitiveRecorder& primitive = context.primitive();
    if (Content* content =
            primitive.is_running() ? &primitive.content() : context.recorder().open_content()) {
        content->add_hidden_vertex();
        content->add_attribute(Content::material);
    }
}

/// For a list that is called between glBegin and glEnd. False if the driver must have it now.
bool is_held_back(Context& context, GLuint list, const ListScript* script) {
    note_list_in_primitive(context);
    PrimitiveRecorder& primitive = context.primitive();
    if (!primitive.is_running()) return false;
    const Segment* segment = script ? sole_segment(*script) : nullptr;
    if (script && !segment) {
        Dispatcher::current()->release_primitive();
        return false;
    }
    primitive.append([name = segment ? segment->name : list] { gl::CallList(name); });
    primitive.mark_vertex();
    return true;
}

/// Whether each list holds only bitmaps, as those of a font do. One draw can then take them all.
bool is_text(const ListTable& table, GLuint base, const std::vector<GLuint>& offsets) {
    return std::ranges::all_of(offsets, [&](GLuint offset) {
        const auto script = table.find(base + offset);
        const Segment* segment = script ? sole_segment(*script) : nullptr;
        return segment && segment->name == base + offset &&
               segment->content.kind == Content::Kind::pixels;
    });
}

void play(const ListScript& script) {
    constexpr int max_nesting = 64;  // GL's own, which ends a list that calls itself.
    thread_local int nesting = 0;
    if (nesting == max_nesting) return;
    gl::BorrowedState state;
    state.at_end([] { --nesting; });
    ++nesting;
    for (const auto& step : script) {
        if (const Segment* segment = std::get_if<Segment>(&step)) {
            dispatch_segment(*segment);
        } else {
            std::get<ListCommand>(step)();
            forget_what_lists_change();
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

void call_lists_in_primitive(Context& context, GLsizei count, GLenum type, const void* offsets) {
    PrimitiveRecorder& primitive = context.primitive();
    note_list_in_primitive(context);
    const std::vector<GLuint> decoded = decode_offsets(count, type, offsets);
    if (!primitive.is_running() || decoded.empty()) return gl::CallLists(count, type, offsets);
    for (const GLuint offset : decoded) {
        primitive.append([offset] { gl::CallLists(1, GL_UNSIGNED_INT, &offset); });
    }
    primitive.mark_vertex();
}

}  // namespace

void new_list(Driver<void(GLuint, GLenum)> driver, GLuint list, GLenum mode) {
    Context* context = ready_context();
    const bool valid = context && !context->recorder().list() && list != 0 &&
                       (mode == GL_COMPILE || mode == GL_COMPILE_AND_EXECUTE);
    if (!valid) return driver(list, mode);
    const bool sorted = context->group()->has_sources();
    if (sorted) Dispatcher::watch_vertices();
    context->recorder().begin(list, mode, sorted);
}

void end_list(Driver<void()> driver) {
    Context* context = Context::current();
    // The driver believes that a caught primitive is only being compiled, and would let the list
    // end within it. This call has the error that is due, and no other effect.
    if (context && context->recorder().is_catching())
        return gl::NewList(context->recorder().list(), GL_COMPILE);
    if (!context || !context->recorder().is_recording()) return driver();
    // A list that is only compiled may leave its primitive for another list to end.
    const bool leaves_primitive_open = context->observed.in_primitive;
    if (leaves_primitive_open && context->recorder().executes()) return driver();
    context->observed.in_primitive = false;
    if (leaves_primitive_open) {
        if (Content* content = context->recorder().open_content()) {
            content->kind = Content::Kind::part_primitive;
        }
        scripted(Listing::scripted, [] { Context::current()->observed.in_primitive = true; });
    }
    context->recorder().end();
}

void call_list(Driver<void(GLuint)> driver, GLuint list) {
    Context* context = Context::current();
    if (!context) return driver(list);
    if (nested_call_is_command(ready_context(), list)) {
        return context->recorder().record([&driver, list] { call_list(driver, list); });
    }
    const auto script = context->group()->lists().find(list);
    if (context->observed.in_primitive && is_held_back(*context, list, script.get())) return;
    script ? play(*script) : dispatch_segment({list});
}

void call_lists(Driver<void(GLsizei, GLenum, const void*)> driver, GLsizei count, GLenum type,
                const void* offsets) {
    const auto call_driver = [&](Content::Kind kind = Content::Kind::unknown) {
        dispatch_draw({kind}, [&] { driver(count, type, offsets); });
    };
    Context* context = Context::current();
    if (!context || count <= 0 || !offsets) return driver(count, type, offsets);
    if (context->observed.in_primitive)
        return call_lists_in_primitive(*context, count, type, offsets);
    const ListTable& table = context->group()->lists();
    const bool is_command = nested_call_is_command(context, std::nullopt);
    if (table.is_empty() && !is_command) return call_driver();

    const std::vector<GLuint> decoded = decode_offsets(count, type, offsets);
    const GLuint base = gl::integer(GL_LIST_BASE);
    const bool has_script = std::any_of(decoded.begin(), decoded.end(),
                                        [&](GLuint offset) { return table.find(base + offset); });
    if (decoded.empty() || (!has_script && !is_command)) return call_driver();
    if (context->recorder().is_recording()) {
        return context->recorder().record([&driver, count, decoded] {
            call_lists(driver, count, GL_UNSIGNED_INT, decoded.data());
        });
    }
    if (!has_script) return call_driver();
    if (is_text(table, base, decoded)) return call_driver(Content::Kind::pixels);
    for (const GLuint offset : decoded) call_list(gl::CallList, base + offset);
}

void delete_lists(Driver<void(GLuint, GLsizei)> driver, GLuint first, GLsizei count) {
    Context* context = ready_context();
    if (!context || count <= 0 || context->group()->lists().is_empty()) return driver(first, count);
    context->group()->lists().erase(first, count);
}

GLboolean is_list(Driver<GLboolean(GLuint)> driver, GLuint list) {
    Context* context = ready_context();
    const auto known = context ? context->group()->lists().has(list) : std::nullopt;
    return known ? static_cast<GLboolean>(*known) : driver(list);
}

void fill_lists(GLuint first, int count, Content::Kind kind,
                const std::function<void(int, int, GLuint)>& fill) {
    Context* context = ready_context();
    if (!context || !context->group()->has_sources()) kind = Content::Kind::unknown;
    if (!context || (context->group()->lists().is_empty() && kind == Content::Kind::unknown))
        return fill(0, count, first);
    ListTable& table = context->group()->lists();
    // The whole range must exist before we take names for segments, or we might take some of it.
    std::vector<bool> displaced(std::max(count, 0));
    for (int start = 0, index = 0; index <= count; ++index) {
        if (index < count && !table.has(first + index).has_value()) continue;
        if (index > start) fill(start, index - start, first + start);
        if (index < count) displaced[index] = true;
        start = index + 1;
    }
    for (int index = 0; index < count; ++index) {
        const GLuint list = first + index;
        const GLuint segment = displaced[index] ? table.first_segment(list) : list;
        if (displaced[index]) fill(index, 1, segment);
        table.define(list, {Segment{segment, {kind}}});
    }
}

}  // namespace stereoshim::hooks
