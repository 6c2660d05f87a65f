#include "shim/buffers/fan_out.hpp"

#include "shim/buffers/rewind.hpp"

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

bool writes_depth_or_stencil() {
    return (gl::IsEnabled(GL_DEPTH_TEST) && gl::integer(GL_DEPTH_WRITEMASK)) ||
           gl::IsEnabled(GL_STENCIL_TEST);
}

/// Draws as the program would, and leaves no trace but the pixels.
void draw_aside(Context& context, const Content& content,
                const std::optional<std::pair<GLuint, GLenum>>& condition, const Command& command) {
    gl::BorrowedState state;
    context.queries().suspend(state, context.capabilities());
    if (context.capabilities().fixed_function) rewind_at_end(state, content);
    if (condition) {
        gl::BeginConditionalRender(condition->first, condition->second);
        state.at_end([] { gl::EndConditionalRender(); });
    }
    command();
}

}  // namespace

bool must_repeat_draws(Context& context) {
    if (!context.framebuffer().fans_out()) return false;
    const gl::Capabilities& capabilities = context.capabilities();
    if (capabilities.fixed_function && gl::integer(GL_RENDER_MODE) != GL_RENDER) return false;
    return context.observed.per_buffer_state || !fragments_reach_every_attachment(capabilities);
}

void draw_to_each_image(Context& context, const Content& content, const Command& command) {
    DefaultFramebuffer& framebuffer = context.framebuffer();
    StandIn& stand_in = *framebuffer.draw().stand_in();
    const auto condition = context.observed.condition;
    context.work_on(stand_in, [&](Workbench& bench) {
        const EyeTarget target =
            stand_in.target(bench, framebuffer.draw_selection().outputs, Coverage::partial);
        const bool needs_scratch =
            target.depth_stencil &&
            (content.kind == Content::Kind::unknown || writes_depth_or_stencil());

        // The first image comes last, with the real depth buffer, and is the one that counts.
        const std::vector<ImageRef>& colors = target.colors.front();
        for (auto color = colors.begin() + 1; color != colors.end(); ++color) {
            ImageRef depth_stencil = target.depth_stencil;
            if (needs_scratch) {
                depth_stencil = stand_in.spare(bench, depth_stencil->format());
                bench.copy(*target.depth_stencil, *depth_stencil, whole(depth_stencil->size()));
            }
            framebuffer.attach_alone(*color, depth_stencil);
            draw_aside(context, content, condition, command);
        }
        framebuffer.attach_alone(colors.front(), target.depth_stencil);
    });
    command();
}

void draw_to_selection(Context& context, const Content& content, const Command& command,
                       Coverage coverage) {
    context.prepare_to_draw(coverage);
    must_repeat_draws(context) ? draw_to_each_image(context, content, command) : command();
}

}  // namespace stereoshim
