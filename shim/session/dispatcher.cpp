#include "shim/session/dispatcher.hpp"

#include <utility>

#include "shim/host/log.hpp"
#include "shim/targets/fan_out.hpp"
#include "shim/tracking/sampled_twins.hpp"

namespace stereoshim {
namespace {

/// The driver sees a primitive that we hold back as an empty one, and Mesa 22 then loses or
/// miscolours its neighbours. A clear of nothing, on either side, makes it draw what it has and
/// start afresh.
void isolate_empty_primitive() { gl::Clear(0); }

}  // namespace

void Dispatcher::bind(std::shared_ptr<Session> draw, const std::shared_ptr<Session>& read) {
    if (!draw && !read) return;
    const gl::Capabilities& capabilities = context_.capabilities();
    if (!capabilities.obstacle.empty())
        return log_once("no stereo in this context: " + capabilities.obstacle);

    context_.group()->mark_stereo();
    context_.group()->objects().collect_garbage();
    const auto use = [&](const std::shared_ptr<Session>& session, GLenum target) {
        if (!session) return std::shared_ptr<StandIn>();
        session->stand_in()->note_use(target, capabilities);
        session->stand_in()->recheck_size();
        return session->stand_in();
    };
    framebuffer_.enter(use(draw, GL_DRAW_FRAMEBUFFER), use(read, GL_READ_FRAMEBUFFER));
    offscreen_.bind(draw);
    session_ = std::move(draw);
}

void Dispatcher::enter_again() {
    for (const auto* port : {&framebuffer_.draw(), &framebuffer_.read()}) {
        if (port->stand_in()) port->stand_in()->recheck_size();
    }
}

void Dispatcher::leave() {
    if (!context_.observed.in_primitive) offscreen_.leave();
    if (session_ && !context_.observed.in_primitive) {
        show_front(Completion::finish);
        framebuffer_.work([&](ImageOps& ops) { session_->stand_in()->note_release(ops); });
    }
    framebuffer_.leave();
    offscreen_.bind(nullptr);
    session_ = nullptr;
    drawable_.reset();
    set_current(nullptr);
}

bool Dispatcher::scripts(Listing listing) {
    if (listing == Listing::never || !context_.recorder().is_recording()) return false;
    ContextGroup& group = *context_.group();
    return group.is_stereo() ||
           (listing == Listing::scripted_early && !group.lists().has_plain_calls());
}

bool Dispatcher::reaches_eyes(Reach reach, Listing listing) {
    if (listing != Listing::never && !context_.recorder().executes()) return false;
    switch (reach) {
        case Reach::drawing: return framebuffer_.draw().is_active();
        case Reach::reading: return framebuffer_.read().is_active();
        case Reach::either: return framebuffer_.is_in_use();
        default: return framebuffer_.is_in_use() || offscreen_.are_followed();
    }
}

void Dispatcher::draw(const Draw& draw) {
    ListRecorder& recorder = context_.recorder();
    const bool is_in_window = reaches_eyes(Reach::drawing);
    if (!recorder.executes() || !may_repeat_draws()) {
        recorder.admit(draw.content);
        is_in_window ? draw_to_selection(framebuffer_, draw.content, draw.command) : draw.command();
    } else if (recorder.is_recording()) {
        recorder.begin_catching(draw.content);
        draw.command();
        recorder.end_catching(dispatch_segment);
    } else {
        is_in_window ? draw_in_window(draw) : offscreen_.draw(draw);
    }
}

bool Dispatcher::may_repeat_draws() {
    if (framebuffer_.draw().is_active()) return source() || !context_.group()->twins().is_empty();
    return offscreen_.are_followed();
}

void Dispatcher::draw_in_window(const Draw& draw) {
    offscreen_.settle();
    if (source()) return tell_source([&](EyeSource& source) { source.draw(framebuffer_, draw); });

    const gl::Capabilities& capabilities = context_.capabilities();
    const auto sampled =
        find_sampled_twins(context_, context_.group()->shaders().current(capabilities));
    if (sampled.empty() || framebuffer_.target().has_given_up())
        return draw_to_selection(framebuffer_, draw.content, draw.command);
    draw_eyes_apart(framebuffer_, draw.content, draw.command, [&] {
        gl::BorrowedState state;
        bind_right_eyes(state, capabilities, sampled);
        draw.command();
    });
}

void Dispatcher::begin_primitive(GLenum mode, const Command& driver) {
    const Content geometry{Content::Kind::geometry, mode};
    ListRecorder& recorder = context_.recorder();
    const bool is_in_window = reaches_eyes(Reach::drawing);
    if (is_in_window) framebuffer_.prepare_to_draw(Coverage::partial);
    if (recorder.executes() &&
        (may_repeat_draws() || (is_in_window && must_repeat_draws(framebuffer_)))) {
        watch_vertices();
        recorder.is_recording() ? recorder.begin_catching(geometry)
                                : context_.primitive().start(mode);
    } else {
        recorder.admit(geometry);
    }
    driver();  // Even if it is held back, so that the driver refuses what may not come before
               // glEnd.
    context_.observed.in_primitive = true;
}

void Dispatcher::end_primitive(const Command& driver) {
    ListRecorder& recorder = context_.recorder();
    const bool was_begun = std::exchange(context_.observed.in_primitive, false);
    driver();
    if (!was_begun) {
        // This list ends a primitive that its caller will begin.
        if (Content* content = recorder.open_content())
            content->kind = Content::Kind::part_primitive;
        scripted(Listing::scripted, [] { Context::current()->observed.in_primitive = false; });
    } else if (PrimitiveRecorder& primitive = context_.primitive(); primitive.is_running()) {
        primitive.stop();
        isolate_empty_primitive();
        draw({primitive.content(), [&primitive] { primitive.play(); }});
    } else if (recorder.is_catching()) {
        recorder.end_catching(dispatch_segment);
    }
}

void Dispatcher::release_primitive() {
    context_.observed.splits_primitives = true;
    context_.primitive().stop();
    context_.primitive().play_vertices();
    const auto note = [](EyeSource& source) { source.note_unrepeatable_draw(); };
    if (framebuffer_.draw().is_active() || !offscreen_.tell_source(note)) tell_source(note);
}

void Dispatcher::note_raster_position(const std::optional<Content>& point) {
    if (framebuffer_.draw().is_active()) {
        tell_source([&](EyeSource& source) { source.note_raster_position(framebuffer_, point); });
    } else if (offscreen_.are_followed()) {
        ProgramFramebuffer& target = offscreen_.for_drawing();
        offscreen_.tell_source(
            [&](EyeSource& source) { source.note_raster_position(target, point); });
    }
}

void Dispatcher::show_front(Completion completion) {
    offscreen_.settle();
    if (!session_ || !session_->is_in_use()) return;
    if (session_->stand_in()->front_is_unshown()) {
        session_->end_frame({completion, &context_});
    } else if (completion == Completion::finish) {
        session_->wait_until_shown();
    }
}

void Dispatcher::pass_all_through(const Command& call) {
    const ScopeExit restore([dispatcher = current_] { set_current(dispatcher); });
    set_current(nullptr);
    call();
}

void Dispatcher::set_current(Dispatcher* dispatcher) {
    current_ = dispatcher;
    Context::set_current(dispatcher ? &dispatcher->context_ : nullptr);
}

void dispatch_segment(const Segment& segment) {
    const auto call = [&segment] { gl::CallList(segment.name); };
    segment.content.draws() ? dispatch_draw(segment.content, call) : call();
}

}  // namespace stereoshim
