#include "shim/present/window_sink.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shim/gl/plain_drawing.hpp"
#include "shim/host/log.hpp"
#include "shim/present/output_plan.hpp"

namespace stereoshim {
namespace {

using Writer = WindowRoute::Writer;

bool can_compose(const Frame& frame) {
    Context* context = frame.context;
    return context && !context->queries().is_counting() &&
           !gl::is_unsafe_to_borrow(context->capabilities());
}

/// The driver makes a window's colour and depth buffers at their first use. Mesa leaves it black,
/// with no error, if there is no memory for them.
void require_room_for_window(ImageOps& ops, Size size) {
    {
        const ImageFormat format{GL_RGBA8, GL_COLOR_ATTACHMENT0};
        const std::array trial{ops.create(size, format), ops.create(size, format)};
    }
    ops.group()->objects().collect_garbage();
}

}  // namespace

void WindowSink::take(const Frame& frame) {
    if (is_closed_ || mailbox_->is_destroyed) return;
    const std::lock_guard one_frame(frame_mutex_);
    const bool has_new_shape = mailbox_->feed->announce(frame);
    const bool is_skipped = would_skip(frame.completion);

    PresenterLink::Lock lock(link_->mutex);
    const bool has_turn = link_->await(lock, [this] { return mailbox_->turn.try_take(); });
    std::shared_ptr<const WindowRoute> route;
    std::shared_ptr<const Plan> shown_in;
    std::uint64_t serial = 0;
    {
        const ScopeExit give_back([&] {
            if (has_turn) mailbox_->turn.give_back();
        });
        route = current_route(lock, has_new_shape);
        lock.unlock();
        if (!is_skipped && !(route && route->writer == Writer::presenter) && can_compose(frame)) {
            shown_in = plan_for(frame, route.get());
            compose_and_swap(frame, *shown_in);
        }
        serial = mailbox_->feed->replace(frame, shown_in);
    }
    link_->desktop->wake();
    driver_is_thread_safe_ = frame.driver_is_thread_safe;
    auto readers_turn = give_reader_a_turn();

    const bool is_presenters = !shown_in || (route && route->feeds_other_surfaces);
    last_serial_ = is_presenters ? serial : 0;
    if (is_skipped) return;
    const bool is_on_its_way = !is_presenters || await_presenter(frame);
    readers_turn.reset();
    if (!is_on_its_way && !shown_in && can_compose(frame))
        compose_and_swap(frame, *plan_for(frame, nullptr));

    // Drawing goes on for most of the time, however often the program flushes.
    const Instant now = Clock::now();
    next_flush_ =
        now + std::clamp<Clock::duration>(4 * (now - frame.time), std::chrono::milliseconds(8),
                                          std::chrono::milliseconds(40));
}

void WindowSink::wait_until_shown() {
    const std::uint64_t serial = last_serial_;
    if (serial == 0 || is_closed_) return;
    const auto readers_turn = give_reader_a_turn();
    PresenterLink::Lock lock(link_->mutex);
    link_->await(lock, [&] { return mailbox_->progress.shown >= serial || !presenter_answers(); });
}

std::optional<int> WindowSink::top_row() {
    PresenterLink::Lock lock(link_->mutex);
    if (!mailbox_->is_watched || link_->desktop->count_changes() != link_->changes_seen)
        link_->await_round(lock);
    return mailbox_->top_row;
}

std::optional<WindowSink::Underlay> WindowSink::underlay() {
    const PairFeed::State state = mailbox_->feed->state();
    const std::lock_guard lock(link_->mutex);
    const auto& route = mailbox_->route;
    if (is_closed_ || state.frames == 0 || !state.shape || !presenter_answers() || !route ||
        !route->plan)
        return std::nullopt;
    const Size window = state.shape->window;
    const std::vector<Pane>& panes = route->plan->layouts.front().panes;
    return Underlay{state.frames, window, panes.size() == 1 && panes.front().area == whole(window)};
}

void WindowSink::set_swap_interval(int interval) {
    const std::lock_guard lock(link_->mutex);
    mailbox_->swap_interval = interval;
}

void WindowSink::close() {
    if (is_closed_.exchange(true)) return;
    mailbox_->feed->forget_pair();
    PresenterLink::Lock lock(link_->mutex);
    std::erase(link_->mailboxes, mailbox_);
    mailbox_->is_destroyed ? link_->wake() : link_->await_round(lock);
}

std::optional<std::uint64_t> WindowSink::count_changes() {
    const std::lock_guard lock(link_->mutex);
    if (!mailbox_->is_watched || mailbox_->failure || link_->failure) return std::nullopt;
    return link_->desktop->count_changes();
}

std::shared_ptr<const WindowRoute> WindowSink::current_route(PresenterLink::Lock& lock,
                                                             bool has_new_shape) {
    const auto& route = mailbox_->route;
    mailbox_->wants_window_uncovered = route && route->writer == Writer::program_once_uncovered;
    if (!route || has_new_shape || mailbox_->wants_window_uncovered ||
        link_->desktop->count_changes() != link_->changes_seen) {
        link_->await_round(lock);
    } else {
        link_->wake();  // This finds out if it no longer can be.
    }
    if (route && route->plan) last_placement_ = route->placement;

    if (const auto& failure = mailbox_->failure ? mailbox_->failure : link_->failure) {
        log_once("hotkeys, flipping and other screens are off, because " + *failure);
    }
    return presenter_answers() ? route : nullptr;
}

/// Null if the reader needs none.
std::shared_ptr<void> WindowSink::give_reader_a_turn() {
    if (driver_is_thread_safe_) return nullptr;
    auto turn = link_->reader->give_turn();
    PresenterLink::Lock lock(link_->mutex);
    link_->await_round(lock);  // In which the presenter posts its jobs.
    return turn;
}

bool WindowSink::presenter_answers() const {
    return link_->answers() && !mailbox_->failure && !mailbox_->is_destroyed;
}

/// Of flushes that follow each other closely, the presenter shows the last.
bool WindowSink::would_skip(Completion completion) const {
    return completion == Completion::flush && Clock::now() < next_flush_.load();
}

std::shared_ptr<const Plan> WindowSink::plan_for(const Frame& frame, const WindowRoute* route) {
    const FrameShape shape = FrameShape::of(frame);
    if (route && route->plan && route->shape.picture == shape.picture &&
        route->shape.unsqueezed == shape.unsqueezed &&
        route->plan->layouts.front().size == frame.window) {
        return route->plan;
    }
    Placement placement = last_placement_;
    placement.window.width = frame.window.width;
    placement.window.height = frame.window.height;
    return std::make_shared<Plan>(plan_without_presenter(*settings_->current(), placement,
                                                         {shape.picture, shape.unsqueezed},
                                                         mailbox_->traits.has_quad_buffers));
}

void WindowSink::compose_and_swap(const Frame& frame, const Plan& plan) {
    frame.context->work([&](ImageOps& ops) {
        if (!composer_ || composer_->group() != ops.group()) composer_.emplace(ops.group());
        if (std::exchange(composed_size_, frame.window).area() < frame.window.area())
            require_room_for_window(ops, frame.pair.left->size());
        // Drivers, and tools that draw over a frame, expect the window to be bound at its swap.
        gl::BorrowedState state;
        state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
        state.bind_framebuffer(GL_READ_FRAMEBUFFER, 0);

        const bool swaps = frame.swap && mailbox_->traits.double_buffered;
        composer_->draw(ops, frame.pair, plan,
                        swaps ? GlComposer::Buffer::back : GlComposer::Buffer::front);
        if (ops.capabilities().fences) {
            frame.pair.left->storage().last_read = frame.pair.right->storage().last_read =
                std::make_shared<Fence>(ops.group());
        }
        swaps ? frame.swap() : gl::Flush();
    });
}

/// In an animation, the program may draw its next frame while the presenter composes this one.
bool WindowSink::await_presenter(const Frame& frame) {
    const bool overlaps = frame.completion == Completion::swap && mailbox_->feed->is_animation();
    PresenterLink::Lock lock(link_->mutex);
    const bool is_unpaced = frame.completion == Completion::swap && mailbox_->swap_interval == 0;
    const auto has_come_far_enough = [&] {
        const ViewProgress& progress = mailbox_->progress;
        return (overlaps || is_unpaced ? progress.taken : progress.shown) >= last_serial_;
    };
    const auto is_over = [&] { return has_come_far_enough() || !presenter_answers(); };
    const bool can_help = frame.context && frame.driver_is_software;
    std::shared_ptr<SharedComposing> composing;
    const bool is_in_time = link_->await(lock, [&] {
        if (can_help) composing = mailbox_->feed->composing_of(last_serial_);
        return composing || is_over();
    });
    if (is_in_time && composing) {
        lock.unlock();
        frame.context->work([&](ImageOps& ops) { composing->help(ops); });
        composing = nullptr;
        lock.lock();
        link_->await(lock, is_over);
    }
    return has_come_far_enough() || mailbox_->is_destroyed;
}

}  // namespace stereoshim
