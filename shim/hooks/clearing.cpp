#include "shim/hooks/clearing.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace stereoshim::hooks {
namespace {

/// The pixels that glClear and glAccum reach.
Rect affected_area(Context& context, Size size) {
    const gl::Capabilities& capabilities = context.capabilities();
    if (capabilities.fixed_function && gl::integer(GL_RENDER_MODE) != GL_RENDER) return {};
    if (capabilities.transform_feedback && gl::IsEnabled(GL_RASTERIZER_DISCARD)) return {};
    return scissored(size);
}

glm::bvec4 color_mask() {
    const auto [red, green, blue, alpha] = gl::four_integers(GL_COLOR_WRITEMASK);
    return {red, green, blue, alpha};
}

Size window_size(Context& context) {
    StandIn& stand_in = *context.framebuffer().draw().stand_in();
    Size size;
    context.work_on(stand_in, [&](Workbench& bench) { size = stand_in.size(bench); });
    return size;
}

void announce_clear(Context& context, GLbitfield buffers, std::optional<float> depth) {
    tell_source(context, [&](EyeSource& source) {
        if (!gl::integer(GL_DEPTH_WRITEMASK)) buffers &= ~GL_DEPTH_BUFFER_BIT;
        const Rect area = affected_area(context, window_size(context));
        if (!area.empty()) source.prepare_to_clear(context, {buffers, area, depth});
    });
}

/// For a context that is prepared to draw. Without a scissor box, one clear reaches both eyes.
void clear_each_eye(Context& context, const Command& command) {
    if (!gl::IsEnabled(GL_SCISSOR_TEST)) return command();
    in_each_eye(context, [&](int /*origin*/) { command(); });
}

/// A clear that leaves nothing of the old colours spares us from copying them.
Coverage coverage_of_color_clear(Context& context) {
    StandIn& stand_in = *context.framebuffer().draw().stand_in();
    if (stand_in.has_given_up() || context.observed.condition ||
        context.framebuffer().draw_selection().outputs.size() != 1) {
        return Coverage::partial;
    }
    const Size size = window_size(context);
    glm::bvec4 mask = color_mask();
    if (!stand_in.format().alpha) mask.a = true;
    const bool total = mask == glm::bvec4(true) && affected_area(context, size) == whole(size);
    return total ? Coverage::total : Coverage::partial;
}

/// Null unless glAccum would work here, on a buffer of ours.
StandIn* accumulating_stand_in(Context* context) {
    if (!context || !context->capabilities().fixed_function) return nullptr;
    StandIn* stand_in = context->framebuffer().draw().stand_in().get();
    return stand_in->format().accumulation && !stand_in->has_given_up() ? stand_in : nullptr;
}

void clear_accumulation(Context& context, StandIn& stand_in) {
    context.work_on(stand_in, [&](Workbench& bench) {
        glm::vec4 color(0);
        gl::GetFloatv(GL_ACCUM_CLEAR_VALUE, glm::value_ptr(color));
        const Rect area = affected_area(context, stand_in.size(bench));
        stand_in.accumulate(bench, [&](Accumulation& buffer) {
            for (const int origin : stand_in.spread().origins()) {
                buffer.transform(area.moved(origin, 0), 0, color);
            }
        });
    });
}

void apply_accumulation(Context& context, Workbench& bench, const Rect& area, GLenum operation,
                        float value) {
    const DefaultFramebuffer& framebuffer = context.framebuffer();
    StandIn& stand_in = *framebuffer.draw().stand_in();
    ImageRef source;
    EyeTarget target;
    if (operation == GL_LOAD || operation == GL_ACCUM) {
        const auto buffer = framebuffer.read_selection().buffer;
        if (buffer) source = stand_in.source(bench, *buffer, Reading::resolved_color).color;
    } else if (operation == GL_RETURN) {
        target = stand_in.target(bench, framebuffer.draw_selection().outputs, Coverage::partial);
    }
    stand_in.accumulate(bench, [&](Accumulation& buffer) {
        if (operation == GL_ADD) buffer.transform(area, 1, glm::vec4(value));
        if (operation == GL_MULT) buffer.transform(area, value, glm::vec4(0));
        if (operation == GL_LOAD && source) buffer.transform(area, 0, glm::vec4(0));
        if (source) buffer.add(bench, *source, area, value);
        for (const std::vector<ImageRef>& images : target.colors) {
            for (const ImageRef& image : images) {
                buffer.return_to(bench, *image, area, value, color_mask());
            }
        }
    });
}

}  // namespace

void clear(Driver<void(GLbitfield)> driver, GLbitfield mask) {
    if (recorded(stereo_context(), [=, &driver] { clear(driver, mask); })) return;
    Context* context = context_drawing_to_stand_in();
    if (!context) return driver(mask);

    const GLbitfield known = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
                             (context->capabilities().fixed_function ? GL_ACCUM_BUFFER_BIT : 0);
    if (mask & ~known) return driver(mask);  // An error, which clears nothing.

    if (StandIn* stand_in = accumulating_stand_in(context);
        stand_in && mask & GL_ACCUM_BUFFER_BIT) {
        clear_accumulation(*context, *stand_in);
    }
    announce_clear(*context, mask, gl::number(GL_DEPTH_CLEAR_VALUE));
    const bool of_color = mask & GL_COLOR_BUFFER_BIT;
    context->prepare_to_draw(of_color ? coverage_of_color_clear(*context) : Coverage::partial);
    const auto command = [&] { driver(mask); };
    clear_each_eye(*context, [&] {
        of_color ? draw_to_selection(*context, {Content::Kind::pixels}, command) : command();
    });
}

void clear_output(Context& context, GLenum buffer, const Command& command) {
    const bool of_color = buffer == GL_COLOR;
    if (buffer != GL_STENCIL) {
        announce_clear(context, of_color ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT, std::nullopt);
    }
    context.prepare_to_draw();
    clear_each_eye(context, [&] {
        if (!of_color || !context.framebuffer().fans_out()) return command();
        draw_to_each_image(context, {Content::Kind::pixels}, command);
    });
}

void accumulate(Driver<void(GLenum, GLfloat)> driver, GLenum operation, GLfloat value) {
    if (recorded(context_that_may_become_stereo(),
                 [=, &driver] { accumulate(driver, operation, value); })) {
        return;
    }
    Context* context = context_drawing_to_stand_in();
    if (!context) return driver(operation, value);

    DefaultFramebuffer& framebuffer = context->framebuffer();
    StandIn* stand_in = accumulating_stand_in(context);
    const bool valid = operation >= GL_ACCUM && operation <= GL_ADD &&
                       framebuffer.read().is_active() &&
                       framebuffer.read().stand_in().get() == stand_in;
    if (!valid) {
        framebuffer.step_aside();
        return driver(operation, value);
    }
    tell_source(*context,
                [&](EyeSource& source) { source.prepare_to_copy(*context, GL_COLOR_BUFFER_BIT); });
    context->work_on(*stand_in, [&](Workbench& bench) {
        const Rect area = affected_area(*context, stand_in->size(bench));
        if (area.empty()) return;
        for (const int origin : stand_in->spread().origins()) {
            apply_accumulation(*context, bench, area.moved(origin, 0), operation, value);
        }
    });
}

}  // namespace stereoshim::hooks
