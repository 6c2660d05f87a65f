#include "shim/present/pair_feed.hpp"

#include <utility>

namespace stereoshim {
namespace {

/// On the calling thread. Null if the driver refuses.
std::shared_ptr<const PairPixels> read_at_once(const EyePair& pair) noexcept try {
    return std::make_shared<PairPixels>(PairPixels::of(pair));
} catch (const std::exception&) {
    return nullptr;
}

}  // namespace

bool PairFeed::announce(const Frame& frame) {
    const FrameShape shape = FrameShape::of(frame);
    const std::lock_guard lock(mutex_);
    driver_ = frame.driver;
    return std::exchange(state_.shape, shape) != shape;
}

std::uint64_t PairFeed::replace(const Frame& frame, std::shared_ptr<const Plan> shown_in) {
    frame.pair.left->group()->add_owner(weak_from_this());
    // Later, the reader could meet the program in the driver.
    const auto saved = frame.driver_is_thread_safe ? nullptr : read_at_once(frame.pair);
    const std::lock_guard lock(mutex_);
    kept_ = {++state_.serial, frame.pair, saved};
    if (shown_in) state_.last_shown_by_program = Clock::now();
    state_.shown_in = std::move(shown_in);
    follow_up_due_ = frame.pair.follow_up ? Deadline(frame.time) : std::nullopt;
    frame_rate_.note(frame.time);
    ++state_.frames;
    return state_.serial;
}

void PairFeed::forget_pair() {
    const std::lock_guard lock(mutex_);
    kept_ = {kept_.serial, {}, nullptr};
    follow_up_due_.reset();
}

bool PairFeed::is_animation() const {
    const std::lock_guard lock(mutex_);
    return frame_rate_.is_animation();
}

std::shared_ptr<SharedComposing> PairFeed::composing_of(std::uint64_t serial) const {
    const std::lock_guard lock(mutex_);
    auto composing = composing_.lock();
    return composing && composing->wants_help(serial) ? composing : nullptr;
}

void PairFeed::save_images_from(const ShareGroup& group) noexcept {
    std::unique_lock lock(mutex_);
    const Kept kept = kept_;
    lock.unlock();
    if (!kept.images.left || kept.images.left->group().get() != &group) return;

    // Without them, the window keeps what it shows until the next frame.
    const auto saved = kept.saved ? kept.saved : read_at_once(kept.images);
    lock.lock();
    if (kept_.images.left != kept.images.left) return;
    kept_ = {kept_.serial,
             {.left = nullptr, .right = nullptr, .report = kept.images.report},
             saved,
             kept_.marks};
    follow_up_due_.reset();
}

PairFeed::State PairFeed::state() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

PairFeed::Statistics PairFeed::statistics() const {
    const std::lock_guard lock(mutex_);
    return {driver_, frame_rate_.frames(), frame_rate_.at(Clock::now()), kept_.images.report};
}

std::uint64_t PairFeed::fetch(std::unique_ptr<PairPixels> memory) {
    const auto lent = std::make_shared<std::unique_ptr<PairPixels>>(
        memory ? std::move(memory) : std::make_unique<PairPixels>());
    const std::lock_guard lock(mutex_);
    post([this, lent, kept = kept_]() mutable {
        read(std::exchange(kept, {}), **lent);
        const std::lock_guard lock(mutex_);
        results_.pixels = std::move(*lent);
    });
    return kept_.serial;
}

void PairFeed::draw_in(LentPicture picture) {
    const std::lock_guard lock(mutex_);
    picture.serial = kept_.serial;
    const bool has_only_images = kept_.images.left && !kept_.saved && !kept_.marks;
    auto composing =
        has_only_images ? std::make_shared<SharedComposing>(picture, kept_.images) : nullptr;
    composing_ = composing;
    post([this, picture = std::move(picture), composing = std::move(composing),
          kept = kept_]() mutable {
        draw(std::exchange(kept, {}), std::exchange(composing, nullptr), picture);
        const std::lock_guard lock(mutex_);
        results_.picture = std::move(picture);
    });
}

void PairFeed::give_back_reserves() {
    const std::lock_guard lock(mutex_);
    if (!kept_.images.left) return;
    post([this, group = kept_.images.left->group()] {
        group->give_back_reserves();
        try {
            work_on(group, [&](ImageOps& /*ops*/) {
                group->objects().collect_garbage();
                gl::Flush();
            });
        } catch (const GroupHasEnded&) {
            return;  // Its images have gone with it.
        }
    });
}

Deadline PairFeed::follow_up() {
    const std::lock_guard lock(mutex_);
    if (is_following_up_) return std::nullopt;
    if (!follow_up_due_ || Clock::now() < *follow_up_due_) return follow_up_due_;
    follow_up_due_.reset();
    is_following_up_ = true;
    post([this, kept = kept_] { run_follow_up(kept); });
    return std::nullopt;
}

void PairFeed::mark(std::int64_t frame, WindowMarks marks) {
    auto kept_marks = std::make_shared<const WindowMarks>(std::move(marks));
    const std::lock_guard lock(mutex_);
    if (frame != state_.frames) return;
    kept_.marks = std::move(kept_marks);
    kept_.serial = ++state_.serial;
    state_.shown_in = nullptr;
}

PairFeed::Results PairFeed::take_results() {
    const std::lock_guard lock(mutex_);
    return std::exchange(results_, {});
}

std::future<PairPixels> PairFeed::snapshot() {
    const std::lock_guard lock(mutex_);
    const auto task = std::make_shared<std::packaged_task<PairPixels()>>([this, kept = kept_] {
        PairPixels pixels;
        read(kept, pixels);
        if (pixels.is_empty()) throw GroupHasEnded();
        return pixels;
    });
    std::future<PairPixels> pixels = task->get_future();
    post([task] { (*task)(); });
    return pixels;
}

std::uint64_t PairFeed::read_for(std::shared_ptr<PairPixels> memory,
                                 std::function<void(const PairPixels&)> use) {
    const std::lock_guard lock(mutex_);
    post([this, kept = kept_, memory = std::move(memory), use = std::move(use)]() mutable {
        read(std::exchange(kept, {}), *memory);
        if (!memory->is_empty()) use(*memory);
    });
    return kept_.serial;
}

void PairFeed::read(const Kept& kept, PairPixels& pixels) {
    try {
        if (kept.saved) {
            pixels = *kept.saved;
        } else if (kept.images.left) {
            work_on(kept.images.left->group(),
                    [&](ImageOps& ops) { pixels.read(ops, kept.images); });
        } else {
            throw GroupHasEnded();
        }
    } catch (const GroupHasEnded&) {
        const std::lock_guard lock(mutex_);
        pixels = kept_.serial == kept.serial && kept_.saved ? *kept_.saved : PairPixels();
    }
    if (kept.marks && !pixels.is_empty()) pixels.add(*kept.marks);
    pixels.serial = kept.serial;
}

void PairFeed::draw(const Kept& kept, const std::shared_ptr<SharedComposing>& composing,
                    LentPicture& picture) {
    const auto draw_from_pixels = [&] {
        PairPixels pixels;
        read(kept, pixels);
        picture.draw(pixels);
    };
    if (!composing) return draw_from_pixels();
    try {
        work_on(kept.images.left->group(), [&](ImageOps& ops) { composing->finish(ops); });
        picture.is_drawn = true;
    } catch (const GroupHasEnded&) {
        draw_from_pixels();
    }
}

void PairFeed::work_on(const std::shared_ptr<ShareGroup>& group, const ImageTask& task) {
    const auto hidden = group->hidden_context();
    if (!hidden) throw GroupHasEnded();
    bool has_used_connection = false;
    work_in_hidden_context(group, [&](ImageOps& ops) {
        const std::uint64_t before = hidden->bytes_received();
        task(ops);
        // A software driver needs the X server for nothing, so it was the program that read.
        has_used_connection = !ops.capabilities().software && hidden->bytes_received() != before;
    });
    const std::lock_guard lock(mutex_);
    results_.has_used_programs_connection |= has_used_connection;
}

void PairFeed::run_follow_up(const Kept& kept) {
    FollowUp::Outcome outcome;
    try {
        work_on(kept.images.left->group(), [&](ImageOps& ops) {
            if (kept.images.drawn) kept.images.drawn->wait();
            outcome = kept.images.follow_up->run(ops);
        });
    } catch (const GroupHasEnded&) {
        outcome = {};
    }

    const std::lock_guard lock(mutex_);
    is_following_up_ = false;
    // Even if a newer pair has come: it may have been drawn before this one was measured.
    results_.wants_repaint |= outcome.wants_repaint;
    if (kept_.images.follow_up != kept.images.follow_up) return;
    if (outcome.again_in) follow_up_due_ = Clock::now() + *outcome.again_in;
    if (outcome.better_pair) {
        kept_ = {++state_.serial, *outcome.better_pair, nullptr, kept_.marks};
        state_.shown_in = nullptr;
    }
    if (outcome.report) kept_.images.report = outcome.report;
}

void PairFeed::post(std::function<void()> job) {
    reader_->post([self = shared_from_this(), job = std::move(job)]() mutable {
        try {
            std::exchange(job, nullptr)();
        } catch (const std::exception& error) {
            const std::lock_guard lock(self->mutex_);
            self->results_.failure = error.what();
        }
        self->on_result_();
    });
}

}  // namespace stereoshim
