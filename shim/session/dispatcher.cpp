#include "shim/session/dispatcher.hpp"

#include <utility>

#include "shim/host/log.hpp"
#include "shim/support/guest_scope.hpp"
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
    context_.known().forget(KnownState::everything);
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
    if (!context_.observed.in_primitive) context_.scratch().release();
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
    const auto sampled = find_sampled_twins(context_);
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
    if (!was_begun) recorder.note_command();
    driver();
    if (!was_begun) {
        // This list ends a primitive that its caller will begin.
        if (Content* content = recorder.open_content())
            content->kind = Content::Kind::part_primitive;
        scripted(Listing::scripted, [] { Context::current()->observed.in_primitive = false; });
    } else if (PrimitiveRecorder& primitive = context_.primitive(); primitive.is_running()) {
        primitive.stop();
        isolate_empty_primitive();
        open_run();
    } else if (recorder.is_catching()) {
        recorder.end_catching(dispatch_segment);
    }
}

void Dispatcher::open_run() {
    static std::atomic<std::uint64_t> runs = 0;
    const std::uint64_t run = ++runs;
    const PrimitiveRecorder& primitive = context_.primitive();
    draw({.content = primitive.last_content(),
          .command = [&primitive] { primitive.play(); },
          .run = run});
    run_ = run;
}

bool Dispatcher::begin_in_run(GLenum mode) {
    if (!has_open_run() || mode > GL_POLYGON) return false;
    context_.primitive().start(mode);
    context_.observed.in_primitive = true;
    return true;
}

bool Dispatcher::end_in_run() {
    PrimitiveRecorder& primitive = context_.primitive();
    if (!has_open_run() || !primitive.is_running()) return false;
    primitive.stop();
    context_.observed.in_primitive = false;
    const bool joins = join_run();
    if (joins && !primitive.run_is_full()) return true;

    const GuestScope scope;
    draw_run(std::exchange(run_, 0));
    if (!joins) open_run();
    return true;
}

bool Dispatcher::join_run() {
    PrimitiveRecorder& primitive = context_.primitive();
    if (admission_ == Admission::granted_to_all_within && primitive.lies_within_run()) {
        primitive.extend_run();
        return true;
    }
    const QuietArithmetic quiet;
    admission_ = Admission::refused;
    const auto ask = [&](EyeSource& source) {
        admission_ = source.admit_to_run(run_, primitive.last_content());
    };
    framebuffer_.draw().is_active() ? tell_source(ask) : void(offscreen_.tell_source(ask));
    if (admission_ == Admission::refused) return false;
    primitive.extend_run();
    return true;
}

void Dispatcher::end_run() {
    const bool is_in_primitive = std::exchange(context_.observed.in_primitive, false);
    {
        const ScopeExit restore([&] { context_.observed.in_primitive = is_in_primitive; });
        draw_run(std::exchange(run_, 0));
    }
    // The call that has come may be an error here, which only the driver can tell.
    if (is_in_primitive) gl::Begin(context_.primitive().mode());
}

void Dispatcher::draw_run(std::uint64_t run) {
    context_.primitive().release_run([&](const Content& content, const Command& play) {
        draw({.content = content, .command = play, .run = run});
    });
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
    const ScopeExit restore([dispatcher = current_] {
        if (dispatcher) dispatcher->enter();
    });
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
    if (segment.content.kind == Content::Kind::state) forget_what_lists_change();
}

}  // namespace stereoshim
