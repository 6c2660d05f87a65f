#include "shim/targets/fan_out.hpp"

#include "shim/tracking/rewind.hpp"
#include "shim/tracking/shader_writes.hpp"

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
void draw_aside(Context& context, const Content& content, std::optional<RenderCondition> condition,
                const Command& command) {
    gl::BorrowedState state;
    context.queries().suspend(state, context.capabilities());
    divert_shader_writes(state, context);
    if (context.capabilities().fixed_function) rewind_at_end(state, content);
    if (condition) {
        condition->begin();
        state.at_end([&] { condition->end(); });
    }
    command();
}

/// Images, each with the command that draws in it.
using Turns = std::vector<std::pair<ImageRef, const Command*>>;

/// The first image comes last, with the real depth buffer, and is the one that counts.
void draw_in_turn(BoundTarget& bound, const Content& content, const Command& first,
                  const std::function<Turns(ImageOps&)>& list_turns) {
    Context& context = bound.context();
    const auto condition = context.observed.condition;
    bound.work([&](ImageOps& ops) {
        const Turns turns = list_turns(ops);
        const ImageRef real_depth = bound.target().depth_stencil(ops);
        const bool needs_scratch =
            real_depth && (content.kind == Content::Kind::unknown || writes_depth_or_stencil());
        for (const auto& [color, command] : std::span(turns).subspan(1)) {
            ImageRef depth_stencil = real_depth;
            if (needs_scratch) {
                depth_stencil = bound.target().spare(ops, real_depth->format());
                ops.copy(*real_depth, *depth_stencil, whole(real_depth->size()));
            }
            bound.attach_alone(color, depth_stencil);
            draw_aside(context, content, condition, *command);
        }
        bound.attach_alone(turns.front().first, real_depth);
    });
    first();
}

}  // namespace

bool must_repeat_draws(BoundTarget& bound) {
    if (!bound.fans_out()) return false;
    Context& context = bound.context();
    if (context.is_selecting()) return false;
    KnownState& known = context.known();
    return context.observed.per_buffer_state ||
           !known.recall(known.fragments_reach_every_attachment, KnownState::programs,
                         [&] { return fragments_reach_every_attachment(context.capabilities()); });
}

void draw_to_each_image(BoundTarget& bound, const Content& content, const Command& command) {
    draw_in_turn(bound, content, command, [&](ImageOps& ops) {
        Turns turns;
        const DrawAttachments target =
            bound.target().for_drawing(ops, bound.outputs(), Coverage::partial);
        for (const ImageRef& color : target.colors.front()) turns.emplace_back(color, &command);
        return turns;
    });
}

void draw_eyes_apart(BoundTarget& bound, const Content& content, const Command& left,
                     const Command& right) {
    const BufferSet buffers = bound.outputs().size() == 1 ? bound.outputs().front() : 0;
    if (!(buffers & right_buffers)) return draw_to_selection(bound, content, left);
    if (!(buffers & left_buffers)) return draw_to_selection(bound, content, right);
    bound.prepare_to_draw(Coverage::partial);
    draw_in_turn(bound, content, left, [&](ImageOps& ops) {
        Turns turns;
        const DrawAttachments target = bound.target().for_drawing(
            ops, {buffers & left_buffers, buffers & right_buffers}, Coverage::partial);
        for (const ImageRef& color : target.colors.front()) turns.emplace_back(color, &left);
        for (const ImageRef& color : target.colors.back()) turns.emplace_back(color, &right);
        return turns;
    });
}

void draw_to_selection(BoundTarget& bound, const Content& content, const Command& command) {
    bound.prepare_to_draw(Coverage::partial);
    must_repeat_draws(bound) ? draw_to_each_image(bound, content, command) : command();
}

void in_each_eye(BoundTarget& bound, const std::function<void(int)>& command) {
    Context& context = bound.context();
    const EyeAtlas atlas = bound.target().atlas();
    for (const int origin : atlas.origins()) {
        gl::BorrowedState state;
        if (atlas.is_double()) atlas.confine(state, context.capabilities(), origin);
        if (origin != 0) context.queries().suspend(state, context.capabilities());
        command(origin);
    }
}

}  // namespace stereoshim
