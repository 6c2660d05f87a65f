#include "shim/hooks/queries.hpp"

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
    Context* context = context_on_stand_in();
    if (!context) return false;
    DefaultFramebuffer& framebuffer = context->framebuffer();
    framebuffer.step_aside();
    if (target == GL_READ_FRAMEBUFFER) return shows_stereo(framebuffer.read());
    return (target == GL_FRAMEBUFFER || target == GL_DRAW_FRAMEBUFFER) &&
           shows_stereo(framebuffer.draw());
}

bool names_stand_in(GLuint framebuffer) {
    Context* context = any_context();
    return framebuffer == 0 && context && context->framebuffer().draw().stand_in();
}

}  // namespace

std::optional<GLint> own_answer(GLenum name) {
    Context* context = any_context();
    if (!context) return std::nullopt;
    if (name == GL_LIST_INDEX && context->recorder().list()) return context->recorder().list();

    DefaultFramebuffer& framebuffer = context->framebuffer();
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
        Context::current()->framebuffer().draw().stand_in()->format().stereo) {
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
    const DefaultFramebuffer& stand_in = Context::current()->framebuffer();
    if (name == GL_READ_BUFFER) *values = static_cast<GLint>(stand_in.read_selection().name);
    *values = answer_for_drawing(stand_in, name).value_or(*values);
}

void begin_query(Driver<void(GLenum, GLuint)> driver, GLenum target, GLuint query) {
    if (Context* context = any_context()) context->queries().forget(query);
    admit_state_to_list();
    driver(target, query);
}

void begin_query_indexed(Driver<void(GLenum, GLuint, GLuint)> driver, GLenum target, GLuint index,
                         GLuint query) {
    if (Context* context = any_context()) context->queries().forget(query);
    admit_state_to_list();
    driver(target, index, query);
}

std::uint64_t carried_count(GLuint query, GLenum name) {
    Context* context = any_context();
    if (!context || (name != GL_QUERY_RESULT && name != GL_QUERY_RESULT_NO_WAIT)) return 0;
    const std::uint64_t carried = context->queries().carried(query);
    if (!carried) return 0;
    // With a query buffer bound, the program's pointer is an offset into it.
    const bool buffered =
        context->capabilities().query_buffers && gl::integer(GL_QUERY_BUFFER_BINDING);
    return buffered ? 0 : carried;
}

}  // namespace stereoshim::hooks
