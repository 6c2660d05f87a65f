#include "shim/hooks/queries.hpp"
#include "shim/hooks/selection.hpp"

namespace stereoshim::hooks {
namespace {

using Port = DefaultFramebuffer::Port;

/// The index of the fragment output that GL_DRAW_BUFFER or GL_DRAW_BUFFERi asks about.
std::optional<std::size_t> output_asked_for(GLenum name) {
    if (name == GL_DRAW_BUFFER) return 0;
    if (name < GL_DRAW_BUFFER0 || name > GL_DRAW_BUFFER15) return std::nullopt;
    const auto index = static_cast<GLint>(name - GL_DRAW_BUFFER0);
    if (index >= gl::integer(GL_MAX_DRAW_BUFFERS)) return std::nullopt;
    return index;
}

std::optional<GLint> answer_for_drawing(const DefaultFramebuffer& framebuffer, GLenum name) {
    const PixelFormat& format = framebuffer.draw().stand_in()->format();
    if (name == GL_STEREO) return format.stereo;
    // An EGL pbuffer, which lies behind an offscreen stand-in, has neither of the next two.
    if (name == GL_DOUBLEBUFFER) return format.double_buffered;
    if (name >= GL_ACCUM_RED_BITS && name <= GL_ACCUM_ALPHA_BITS && format.accumulation &&
        format.alpha && Context::current()->capabilities().fixed_function) {
        return format.accumulation;
    }
    const auto output = output_asked_for(name);
    if (!output) return std::nullopt;
    const std::vector<GLenum>& names = framebuffer.draw_selection().names;
    return *output < names.size() ? names[*output] : GL_NONE;
}

bool describes_the_window(GLenum name) {
    switch (name) {
        case GL_RED_BITS:
        case GL_GREEN_BITS:
        case GL_BLUE_BITS:
        case GL_ALPHA_BITS:
        case GL_DEPTH_BITS:
        case GL_STENCIL_BITS:
        case GL_ACCUM_RED_BITS:
        case GL_ACCUM_GREEN_BITS:
        case GL_ACCUM_BLUE_BITS:
        case GL_ACCUM_ALPHA_BITS:
        case GL_AUX_BUFFERS:
        case GL_DOUBLEBUFFER:
        case GL_SAMPLES:
        case GL_SAMPLE_BUFFERS:
        case GL_RGBA_FLOAT_MODE_ARB:
        case GL_FRAMEBUFFER_SRGB_CAPABLE_EXT:
        case GL_IMPLEMENTATION_COLOR_READ_FORMAT:
        case GL_IMPLEMENTATION_COLOR_READ_TYPE: return true;
        default: return false;
    }
}

bool shows_stereo(const Port& port) { return port.is_active() && port.stand_in()->format().stereo; }

/// Steps aside, and tells whether a stereo stand-in is what `target` has bound.
bool ask_window_for(GLenum target) {
    DefaultFramebuffer* in_use = framebuffer_in_use();
    if (!in_use) return false;
    DefaultFramebuffer& framebuffer = *in_use;
    framebuffer.step_aside();
    if (target == GL_READ_FRAMEBUFFER) return shows_stereo(framebuffer.read());
    return (target == GL_FRAMEBUFFER || target == GL_DRAW_FRAMEBUFFER) &&
           shows_stereo(framebuffer.draw());
}

bool names_stand_in(GLuint framebuffer) {
    return framebuffer == 0 && Dispatcher::ready() && Dispatcher::ready()->session();
}

}  // namespace

std::optional<GLint> own_answer(GLenum name) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher) return std::nullopt;
    const GLuint open_list = dispatcher->context().recorder().list();
    if (name == GL_LIST_INDEX && open_list) return open_list;

    DefaultFramebuffer& framebuffer = dispatcher->framebuffer();
    if (!framebuffer.is_in_use()) return std::nullopt;
    if (name == GL_DRAW_FRAMEBUFFER_BINDING) return framebuffer.draw().program_binding();
    if (name == GL_READ_FRAMEBUFFER_BINDING) return framebuffer.read().program_binding();
    if (name == GL_READ_BUFFER && framebuffer.read().is_active()) {
        return framebuffer.read_selection().name;
    }
    if (describes_the_window(name)) framebuffer.step_aside();
    return framebuffer.draw().is_active() ? answer_for_drawing(framebuffer, name) : std::nullopt;
}

void get_attachment(AttachmentQuery driver, GLenum target, GLenum attachment, GLenum name,
                    GLint* values) {
    if (ask_window_for(target) && attachment != GL_RIGHT) attachment = left_counterpart(attachment);
    driver(target, attachment, name, values);
}

void get_named_attachment(AttachmentQuery driver, GLuint framebuffer, GLenum attachment,
                          GLenum name, GLint* values) {
    if (names_stand_in(framebuffer) && attachment != GL_RIGHT &&
        Dispatcher::current()->framebuffer().draw().stand_in()->format().stereo) {
        attachment = left_counterpart(attachment);
    }
    driver(framebuffer, attachment, name, values);
}

void get_parameter(ParameterQuery driver, GLenum target, GLenum name, GLint* values) {
    const bool stereo = ask_window_for(target);
    driver(target, name, values);
    if (stereo && name == GL_STEREO && values) *values = GL_TRUE;
}

void get_named_parameter(ParameterQuery driver, GLuint framebuffer, GLenum name, GLint* values) {
    driver(framebuffer, name, values);
    if (!values || !names_stand_in(framebuffer)) return;
    const DefaultFramebuffer& stand_in = Dispatcher::current()->framebuffer();
    if (name == GL_READ_BUFFER) *values = static_cast<GLint>(stand_in.read_selection().name);
    *values = answer_for_drawing(stand_in, name).value_or(*values);
}

void begin_query(Driver<void(GLenum, GLuint)> driver, GLenum target, GLuint query) {
    if (scripted(Listing::scripted, [=, &driver] { begin_query(driver, target, query); })) return;
    if (Dispatcher::ready()) Context::current()->queries().note_begin(target, 0, query);
    driver(target, query);
}

void begin_query_indexed(Driver<void(GLenum, GLuint, GLuint)> driver, GLenum target, GLuint index,
                         GLuint query) {
    if (scripted(Listing::scripted,
                 [=, &driver] { begin_query_indexed(driver, target, index, query); }))
        return;
    if (Dispatcher::ready()) Context::current()->queries().note_begin(target, index, query);
    driver(target, index, query);
}

std::optional<std::uint64_t> total_of_query(GLuint query, GLenum name) {
    Context* context = Dispatcher::ready() ? Context::current() : nullptr;
    if (!context || (name != GL_QUERY_RESULT && name != GL_QUERY_RESULT_NO_WAIT) ||
        !context->queries().has_carried(query))
        return std::nullopt;
    return context->queries().total(query, context->capabilities());
}

GLuint query_buffer() {
    return Context::current()->capabilities().query_buffers ? gl::integer(GL_QUERY_BUFFER_BINDING)
                                                            : 0;
}

/// By a copy, which even a buffer with immutable storage takes.
void write_to_buffer(GLuint buffer, GLintptr offset, std::span<const std::byte> value) {
    if (!gl::IsBuffer(buffer)) return;
    GLuint source = 0;
    gl::GenBuffers(1, &source);
    gl::BorrowedState state;
    state.at_end([=] { gl::DeleteBuffers(1, &source); });
    state.bind_buffer(GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, source);
    state.bind_buffer(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, buffer);
    gl::BufferData(GL_COPY_READ_BUFFER, std::ssize(value), value.data(), GL_STREAM_COPY);
    gl::CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, offset, std::ssize(value));
}

GLenum get_error(Driver<GLenum()> driver) {
    Context* context = Dispatcher::ready() ? Context::current() : nullptr;
    const GLenum held =
        context ? std::exchange(context->observed.held_error, GL_NO_ERROR) : GL_NO_ERROR;
    return held ? held : driver();
}

}  // namespace stereoshim::hooks
