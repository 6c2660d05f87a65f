#include "shim/session/offscreen_targets.hpp"

#include <utility>

#include "shim/host/host_settings.hpp"
#include "shim/sources/passes.hpp"
#include "shim/targets/fan_out.hpp"

namespace stereoshim {

void OffscreenTargets::leave() {
    settle();
    if (std::exchange(has_drawn_, false)) {
        tell_source([](EyeSource& source) { source.note_release(); });
        if (const auto left_alone = choice_.end_frame())
            for_drawing(left_alone).remove_twins(all_buffers);
    }
    // Another context may now delete the images, whose twins we must not keep alive.
    draw_.framebuffer.follow({});
    read_.framebuffer.follow({});
    note_change();
}

bool OffscreenTargets::are_followed() {
    ContextGroup& group = *context_.group();
    if (group.twins().is_empty() && !choice_.is_in_use() && !source()) return false;
    return context_.capabilities().obstacle.empty();
}

EyeSource* OffscreenTargets::source() {
    if (!context_.group()->has_sources()) return nullptr;
    if (choice_.has_ever_made_stereo() && host_settings().source == Source::automatic)
        return nullptr;
    if (!session_ && !own_source_) own_source_ = make_eye_source(live_host_settings());
    EyeSource* source = session_ ? session_->source() : own_source_.get();
    return source && source->draws_right_eye() ? source : nullptr;
}

void OffscreenTargets::let_go_of(ObjectName image) {
    if (draw_.framebuffer.has_attached(image)) settle();
    for (Port* port : {&draw_, &read_}) {
        if (port->framebuffer.has_attached(image)) port->framebuffer.forget();
    }
    note_change();
}

void OffscreenTargets::vacate(GLuint framebuffer) {
    for (Port* port : {&draw_, &read_}) port->framebuffer.vacate(framebuffer);
}

void OffscreenTargets::settle() {
    if (std::exchange(is_settled_, true)) return;
    draw_.framebuffer.end_batch();
    tell_source([this](EyeSource& source) {
        draw_.framebuffer.refresh();
        source.settle(draw_.framebuffer);
    });
    context_.group()->objects().collect_garbage();
}

ProgramFramebuffer& OffscreenTargets::follow(Port& port, NamedFramebuffer named) {
    const std::uint64_t revision = context_.group()->twins().revision();
    if (named || port.read_at != revision) {
        gl::BorrowedState state;
        if (named) state.bind_framebuffer(port.binding, gl::IsFramebuffer(*named) ? *named : 0);
        Attachments attachments = Attachments::bound_to(port.binding);
        port.read_at = named ? std::nullopt : std::optional(revision);
        if (attachments != port.framebuffer.attachments()) {
            if (&port == &draw_) settle();
            port.framebuffer.follow(std::move(attachments));
        }
    }
    port.framebuffer.refresh();
    if (&port == &draw_) is_settled_ = false;
    return port.framebuffer;
}

bool OffscreenTargets::choose_eye(NamedFramebuffer named, GLenum name) {
    note_change();
    if (!context_.group()->is_stereo() || !context_.capabilities().obstacle.empty()) return false;
    const GLuint framebuffer = named.value_or(gl::integer(GL_DRAW_FRAMEBUFFER_BINDING));
    if (framebuffer == 0) return false;
    const bool is_windows_name = name != GL_NONE && name < GL_COLOR_ATTACHMENT0;
    if (is_windows_name && !for_drawing(named).can_have_twins()) return false;
    if (left_counterpart(name) != name) settle();  // The source is told no more after this.
    return choice_.take(framebuffer, name, context_.group()->has_sources());
}

void OffscreenTargets::draw(const Draw& draw) {
    ProgramFramebuffer& target = for_drawing();
    has_drawn_ = true;
    if (!target.can_have_twins()) return write_each_eye(target, {}, draw.command, draw.command);
    if (!tell_source([&](EyeSource& source) { source.draw(target, draw); }))
        draw_without_camera(target, draw);
}

void OffscreenTargets::draw_without_camera(ProgramFramebuffer& target, const Draw& draw) {
    const gl::Capabilities& capabilities = context_.capabilities();
    if (context_.is_selecting() || draw.content.kind == Content::Kind::part_primitive)
        return draw_to_selection(target, draw.content, draw.command);

    const auto state = mono::DrawState::read(target, draw.content);
    if (choice_.eye_in(target.attachments().framebuffer)) {
        return write_each_eye(target, state.viewport.size(), draw.command, [&] {
            gl::BorrowedState borrowed;
            bind_right_eyes(borrowed, capabilities, state.sampled);
            draw.command();
        });
    }
    const bool has_two_eyes = !state.sampled.empty() || target.has_right_eye();
    if (!has_two_eyes || !target.split_eyes(state.viewport.size())) return draw.command();
    if (!mono::Passes(target, state, draw.content, draw.command).draw_both({}))
        target.remove_twins(all_buffers);
}

void OffscreenTargets::write_each_eye(ProgramFramebuffer& target, std::optional<Size> shape,
                                      const Command& left, const Command& right) {
    const std::optional<Eye> chosen = choice_.eye_in(target.attachments().framebuffer);
    const bool is_split =
        (shape || chosen || target.has_right_eye()) && target.split_eyes(shape.value_or(Size()));
    target.end_batch();
    if (chosen != right_eye) left();
    if (chosen == left_eye || !is_split) return;
    gl::BorrowedState state;
    if (!chosen) context_.queries().suspend(state, context_.capabilities());
    target.enter_right_eye(state);
    right();
}

}  // namespace stereoshim
