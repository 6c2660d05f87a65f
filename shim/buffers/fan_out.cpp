#include "shim/buffers/fan_out.hpp"

#include <array>

namespace stereoshim {
namespace {

bool fragments_reach_every_attachment(const gl::Capabilities& capabilities) {
    const GLuint program = gl::integer(GL_CURRENT_PROGRAM);
    if (!program) {
        return !capabilities.program_pipelines || !gl::integer(GL_PROGRAM_PIPELINE_BINDING);
    }
    if (!capabilities.program_interfaces) return false;
    const auto outputs = [&](const char* name) {
        return gl::GetProgramResourceIndex(program, GL_PROGRAM_OUTPUT, name) != GL_INVALID_INDEX;
    };
    // A program whose output is a position leaves fragments to the fixed pipeline.
    return outputs("gl_FragColor") || outputs("gl_Position");
}

void keep_matrix(gl::BorrowedState& state, GLenum mode, GLenum matrix_name, GLenum depth_name) {
    std::array<GLfloat, 16> matrix{};
    gl::GetFloatv(matrix_name, matrix.data());
    state.at_end([=, depth = gl::integer(depth_name)] {
        gl::MatrixMode(mode);
        for (GLint now = gl::integer(depth_name); now != depth; now += now < depth ? 1 : -1) {
            (now < depth ? gl::PushMatrix : gl::PopMatrix)();
        }
        gl::LoadMatrixf(matrix.data());
    });
}

/// Undoes what a draw can change beside pixels: the raster position, or anything if it is a list.
void keep_fixed_function_state(gl::BorrowedState& state, Repeated what) {
    if (gl::integer(GL_ATTRIB_STACK_DEPTH) < gl::integer(GL_MAX_ATTRIB_STACK_DEPTH)) {
        gl::PushAttrib(what == Repeated::list ? GL_ALL_ATTRIB_BITS : GL_CURRENT_BIT);
        state.at_end([] { gl::PopAttrib(); });
    }
    if (what == Repeated::command) return;
    state.at_end([mode = gl::integer(GL_MATRIX_MODE)] { gl::MatrixMode(mode); });
    keep_matrix(state, GL_MODELVIEW, GL_MODELVIEW_MATRIX, GL_MODELVIEW_STACK_DEPTH);
    keep_matrix(state, GL_PROJECTION, GL_PROJECTION_MATRIX, GL_PROJECTION_STACK_DEPTH);
}

bool writes_depth_or_stencil() {
    return (gl::IsEnabled(GL_DEPTH_TEST) && gl::integer(GL_DEPTH_WRITEMASK)) ||
           gl::IsEnabled(GL_STENCIL_TEST);
}

/// Draws as the program would, and leaves no trace but the pixels.
void draw_aside(Context& context, Repeated what,
                const std::optional<std::pair<GLuint, GLenum>>& condition,
                const std::function<void()>& draw) {
    gl::BorrowedState state;
    context.queries().suspend(state, context.capabilities());
    if (context.capabilities().fixed_function) keep_fixed_function_state(state, what);
    if (condition) {
        gl::BeginConditionalRender(condition->first, condition->second);
        state.at_end([] { gl::EndConditionalRender(); });
    }
    draw();
}

}  // namespace

bool must_repeat_draws(Context& context) {
    if (!context.framebuffer().fans_out()) return false;
    const gl::Capabilities& capabilities = context.capabilities();
    if (capabilities.fixed_function && gl::integer(GL_RENDER_MODE) != GL_RENDER) return false;
    return context.observed.per_buffer_state || !fragments_reach_every_attachment(capabilities);
}

void draw_to_each_image(Context& context, Repeated what, const std::function<void()>& draw) {
    DefaultFramebuffer& framebuffer = context.framebuffer();
    StandIn& stand_in = *framebuffer.draw().stand_in();
    const auto condition = context.observed.condition;
    context.work_on(stand_in, [&](Workbench& bench) {
        const EyeTarget target =
            stand_in.target(bench, framebuffer.draw_selection().outputs, Coverage::partial);
        const bool needs_scratch =
            target.depth_stencil && (what == Repeated::list || writes_depth_or_stencil());

        // The first image comes last, with the real depth buffer, and is the one that counts.
        const std::vector<ImageRef>& colors = target.colors.front();
        for (auto color = colors.begin() + 1; color != colors.end(); ++color) {
            ImageRef depth_stencil = target.depth_stencil;
            if (needs_scratch) {
                depth_stencil = stand_in.spare(bench, depth_stencil->format());
                bench.copy(*target.depth_stencil, *depth_stencil, whole(depth_stencil->size()));
            }
            framebuffer.attach_alone(*color, depth_stencil);
            draw_aside(context, what, condition, draw);
        }
        framebuffer.attach_alone(colors.front(), target.depth_stencil);
    });
    draw();
}

}  // namespace stereoshim
