#include "shim/session/eye_clears.hpp"

#include <glm/gtc/type_ptr.hpp>
#include "shim/targets/fan_out.hpp"

namespace stereoshim {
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

Size window_size(DefaultFramebuffer& framebuffer) {
    Size size;
    framebuffer.work([&](ImageOps& ops) { size = framebuffer.target().size(ops); });
    return size;
}

void announce_clear(Dispatcher& dispatcher, GLbitfield buffers, std::optional<float> depth) {
    dispatcher.offscreen().settle();
    dispatcher.tell_source([&](EyeSource& source) {
        if (!gl::integer(GL_DEPTH_WRITEMASK)) buffers &= ~GL_DEPTH_BUFFER_BIT;
        DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
        const Rect area = affected_area(dispatcher.context(), window_size(framebuffer));
        if (!area.empty()) source.prepare_to_clear(framebuffer, {buffers, area, depth});
    });
}

/// For a target that is prepared to draw. Without a scissor box, one clear reaches both eyes.
void fill_each_eye(BoundTarget& bound, const Command& command) {
    if (!gl::IsEnabled(GL_SCISSOR_TEST)) return command();
    in_each_eye(bound, [&](int /*origin*/) { command(); });
}

/// A clear that leaves nothing of the old colours spares us from copying them.
Coverage coverage_of_color_clear(DefaultFramebuffer& framebuffer) {
    Context& context = framebuffer.context();
    if (framebuffer.target().has_given_up() || context.observed.condition ||
        framebuffer.outputs().size() != 1) {
        return Coverage::partial;
    }
    const Size size = window_size(framebuffer);
    glm::bvec4 mask = color_mask();
    if (!framebuffer.target().format().alpha) mask.a = true;
    const bool total = mask == glm::bvec4(true) && affected_area(context, size) == whole(size);
    return total ? Coverage::total : Coverage::partial;
}

/// Of the buffers that a clear reaches in all of the target, those that keep nothing.
GLbitfield replaced_by_clear(Context& context, GLbitfield buffers, const Clearing& clearing) {
    // Only glClear tells its depth, and glClearBuffer reaches just one colour.
    if (!clearing.depth || context.observed.condition || context.observed.per_buffer_state ||
        !color_mask().a || gl::IsEnabled(GL_SCISSOR_TEST))
        return 0;
    constexpr GLint stencil_bits = 0xff;
    const bool keeps_stencil = (gl::integer(GL_STENCIL_WRITEMASK) & stencil_bits) != stencil_bits;
    return buffers & ~all_buffers ? 0 : keeps_stencil ? buffers & ~GL_STENCIL_BUFFER_BIT : buffers;
}

/// Whether glAccum would work here, on a buffer of ours.
bool can_accumulate(DefaultFramebuffer& framebuffer) {
    return framebuffer.context().capabilities().fixed_function &&
           framebuffer.target().format().accumulation && !framebuffer.target().has_given_up();
}

void clear_accumulation(DefaultFramebuffer& framebuffer) {
    StandIn& stand_in = framebuffer.target();
    framebuffer.work([&](ImageOps& ops) {
        glm::vec4 color(0);
        gl::GetFloatv(GL_ACCUM_CLEAR_VALUE, glm::value_ptr(color));
        const Rect area = affected_area(framebuffer.context(), stand_in.size(ops));
        stand_in.accumulate(ops, [&](Accumulation& buffer) {
            for (const int origin : stand_in.atlas().origins()) {
                buffer.transform(area.moved(origin, 0), 0, color);
            }
        });
    });
}

void apply_accumulation(const DefaultFramebuffer& framebuffer, ImageOps& ops, const Rect& area,
                        GLenum operation, float value) {
    StandIn& stand_in = framebuffer.target();
    ImageRef source;
    DrawAttachments target;
    if (operation == GL_LOAD || operation == GL_ACCUM) {
        const auto buffer = framebuffer.read_selection().buffer;
        if (buffer) source = stand_in.for_reading(ops, *buffer, Reading::resolved_color).color;
    } else if (operation == GL_RETURN) {
        target = stand_in.for_drawing(ops, framebuffer.outputs(), Coverage::partial);
    }
    stand_in.accumulate(ops, [&](Accumulation& buffer) {
        if (operation == GL_ADD) buffer.transform(area, 1, glm::vec4(value));
        if (operation == GL_MULT) buffer.transform(area, value, glm::vec4(0));
        if (operation == GL_LOAD && source) buffer.transform(area, 0, glm::vec4(0));
        if (source) buffer.add(ops, *source, area, value);
        for (const std::vector<ImageRef>& images : target.colors) {
            for (const ImageRef& image : images) {
                buffer.return_to(ops, *image, area, value, color_mask());
            }
        }
    });
}

}  // namespace

void clear_each_eye(Dispatcher& dispatcher, GLbitfield mask, const Command& command) {
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    const GLbitfield known =
        GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT |
        (dispatcher.context().capabilities().fixed_function ? GL_ACCUM_BUFFER_BIT : 0);
    if (mask & ~known) return command();  // An error, which clears nothing.

    if (mask & GL_ACCUM_BUFFER_BIT && can_accumulate(framebuffer)) clear_accumulation(framebuffer);
    announce_clear(dispatcher, mask, gl::number(GL_DEPTH_CLEAR_VALUE));
    const bool of_color = mask & GL_COLOR_BUFFER_BIT;
    framebuffer.prepare_to_draw(of_color ? coverage_of_color_clear(framebuffer)
                                         : Coverage::partial);
    fill_each_eye(framebuffer, [&] {
        of_color ? draw_to_selection(framebuffer, {Content::Kind::pixels}, command) : command();
    });
}

void clear_output(Dispatcher& dispatcher, GLenum buffer, const Command& command) {
    const bool of_color = buffer == GL_COLOR;
    if (buffer != GL_STENCIL) {
        announce_clear(dispatcher, of_color ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT,
                       std::nullopt);
    }
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    framebuffer.prepare_to_draw(Coverage::partial);
    fill_each_eye(framebuffer, [&] {
        if (!of_color || !framebuffer.fans_out()) return command();
        draw_to_each_image(framebuffer, {Content::Kind::pixels}, command);
    });
}

void clear_offscreen(Dispatcher& dispatcher, NamedFramebuffer named, const Clearing& clearing,
                     const Command& left, const Command& right) {
    OffscreenTargets& offscreen = dispatcher.offscreen();
    if (!offscreen.are_followed()) return left();
    if (clearing.buffers & GL_COLOR_BUFFER_BIT) offscreen.settle();
    ProgramFramebuffer& target = offscreen.for_drawing(named);
    const Rect area = affected_area(dispatcher.context(), target.atlas().window);
    GLbitfield buffers = clearing.buffers;
    if (!gl::integer(GL_DEPTH_WRITEMASK)) buffers &= ~GL_DEPTH_BUFFER_BIT;
    const bool has_source = offscreen.tell_source([&](EyeSource& source) {
        if (target.can_have_twins() && !area.empty())
            source.prepare_to_clear(target, {buffers, area, clearing.depth});
    });

    if (!glm::all(glm::bvec3(color_mask()))) buffers &= ~GL_COLOR_BUFFER_BIT;
    const GLbitfield emptied =
        area == whole(target.atlas().window) ? buffers & ~GL_STENCIL_BUFFER_BIT : 0;
    for (const TwinRef& twin : target.twins(emptied)) twin->pictures.store({});
    // The program has turned its own stereo off.
    if (!has_source && !offscreen.choice().is_in_use() && (emptied & GL_COLOR_BUFFER_BIT))
        target.remove_twins(all_buffers);
    const bool begins_picture = (emptied & GL_COLOR_BUFFER_BIT) && has_source && !named;
    if (begins_picture &&
        target.begin_picture(replaced_by_clear(dispatcher.context(), buffers, clearing), left))
        return;
    offscreen.write_each_eye(target, {}, left, right);

    // The eyes of a quad buffer share their depth and stencil.
    const std::optional<Eye> chosen = offscreen.choice().eye_in(target.attachments().framebuffer);
    if (!chosen || named || !target.has_right_eye()) return;
    gl::BorrowedState state;
    if (chosen == left_eye) target.enter_right_eye(state);
    dispatcher.context().work([&](ImageOps& /*ops*/) {
        gl::Clear(clearing.buffers & (GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT));
    });
}

void accumulate_each_eye(Dispatcher& dispatcher, GLenum operation, GLfloat value,
                         const Command& command) {
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    StandIn& stand_in = framebuffer.target();
    const bool valid = operation >= GL_ACCUM && operation <= GL_ADD &&
                       can_accumulate(framebuffer) && framebuffer.read().is_active() &&
                       framebuffer.read().stand_in().get() == &stand_in;
    if (!valid) {
        framebuffer.step_aside();
        return command();
    }
    dispatcher.tell_source(
        [&](EyeSource& source) { source.prepare_to_copy(framebuffer, GL_COLOR_BUFFER_BIT); });
    framebuffer.work([&](ImageOps& ops) {
        const Rect area = affected_area(dispatcher.context(), stand_in.size(ops));
        if (area.empty()) return;
        for (const int origin : stand_in.atlas().origins()) {
            apply_accumulation(framebuffer, ops, area.moved(origin, 0), operation, value);
        }
    });
}

}  // namespace stereoshim
