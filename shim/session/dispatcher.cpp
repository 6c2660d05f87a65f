#include "shim/session/dispatcher.hpp"

#include <utility>

#include "shim/host/advice.hpp"
#include "shim/host/log.hpp"
#include "shim/targets/fan_out.hpp"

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
    session_ = std::move(draw);
}

void Dispatcher::enter_again() {
    for (const auto* port : {&framebuffer_.draw(), &framebuffer_.read()}) {
        if (port->stand_in()) port->stand_in()->recheck_size();
    }
}

void Dispatcher::leave() {
    if (session_ && !context_.observed.in_primitive) {
        show_front(Completion::finish);
        framebuffer_.work([&](ImageOps& ops) { session_->stand_in()->note_release(ops); });
    }
    framebuffer_.leave();
    session_ = nullptr;
    set_current(nullptr);
}

bool Dispatcher::scripts(Listing listing) {
    if (listing == Listing::never || !context_.recorder().is_recording()) return false;
    ContextGroup& group = *context_.group();
    return group.is_stereo() ||
           (listing == Listing::scripted_early && !group.lists().has_plain_calls());
}

bool Dispatcher::reaches_stand_in(Reach reach, Listing listing) {
    if (listing != Listing::never && !context_.recorder().executes()) return false;
    switch (reach) {
        case Reach::drawing: return framebuffer_.draw().is_active();
        case Reach::reading: return framebuffer_.read().is_active();
        default: return framebuffer_.is_in_use();
    }
}

void Dispatcher::draw(const Content& content, const Command& command) {
    ListRecorder& recorder = context_.recorder();
    if (!reaches_stand_in(Reach::drawing)) {
        pass_draw_on(content);
        command();
    } else if (!source()) {
        recorder.admit(content);
        draw_to_selection(framebuffer_, content, command);
    } else if (recorder.is_recording()) {
        recorder.begin_catching(content);
        command();
        recorder.end_catching(dispatch_segment);
    } else {
        tell_source([&](EyeSource& source) { source.draw(framebuffer_, content, command); });
    }
}

void Dispatcher::begin_primitive(GLenum mode, const Command& driver) {
    const Content geometry{Content::Kind::geometry};
    ListRecorder& recorder = context_.recorder();
    if (!reaches_stand_in(Reach::drawing)) {
        pass_draw_on(geometry);
    } else if (framebuffer_.prepare_to_draw(Coverage::partial);
               !source() && !must_repeat_draws(framebuffer_)) {
        recorder.admit(geometry);
    } else {
        watch_vertices();
        recorder.is_recording() ? recorder.begin_catching(geometry)
                                : context_.primitive().start(mode);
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
        draw(primitive.content(), [&primitive] { primitive.play(); });
    } else if (recorder.is_catching()) {
        recorder.end_catching(dispatch_segment);
    }
}

void Dispatcher::release_primitive() {
    context_.primitive().stop();
    context_.primitive().play_vertices();
    tell_source([](EyeSource& source) { source.note_unrepeatable_draw(); });
}

void Dispatcher::show_front(Completion completion) {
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

/// The draw goes to a list, or to a framebuffer other than the stand-in.
void Dispatcher::pass_draw_on(const Content& content) {
    if (source() && context_.recorder().executes()) advice::note_drawing_offscreen();
    context_.recorder().admit(content);
}

void dispatch_segment(const Segment& segment) {
    const auto call = [&segment] { gl::CallList(segment.name); };
    segment.content.draws() ? dispatch_draw(segment.content, call) : call();
}

}  // namespace stereoshim
