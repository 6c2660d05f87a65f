#include "shim/outputs/view.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace stereoshim {
namespace {

constexpr Seconds span_of_frame_rate(2);

bool needs_new_frame(const Settings& before, const Settings& now) {
    return before.separation != now.separation || before.convergence != now.convergence;
}

}  // namespace

void View::offer(EyePair pair, std::optional<int> swap_interval) {
    incoming_ = std::move(pair);
    swap_interval_ = swap_interval;
    ++frames_;
    recent_frames_.push_back(Clock::now());
    while (recent_frames_.back() - recent_frames_.front() > span_of_frame_rate)
        recent_frames_.pop_front();
}

bool View::holds_program() const {
    return incoming_ ||
           (ready_ && swap_interval_.value_or(rig_->main().painter().lead() == 1) != 0);
}

Deadline View::update(const Cue& cue) {
    const Surface::Change change = window_->take_change();
    destroyed_ = change == Surface::Change::destroyed;
    if (rig_ && change == Surface::Change::exposed) rig_->note_window_exposed();
    try {
        if (!destroyed_ && (held_ || incoming_)) return work(cue, change != Surface::Change::none);
    } catch (const SurfaceGone&) {
        ready_.reset();
    }
    owes_picture_ = false;
    incoming_.reset();
    return {};
}

Deadline View::work(const Cue& cue, bool has_news) {
    if (cue_.settings && needs_new_frame(*cue_.settings, *cue.settings)) window_->request_repaint();
    bool is_stale = std::exchange(cue_, cue) != cue || has_news;
    const bool owed_picture = std::exchange(owes_picture_, false);
    const std::uint64_t serial = held_ ? held_->serial() : 0;
    // The news of a resize may come after the first frame of the new size.
    if (has_news || incoming_) placement_ = window_->placement();
    is_stale |= incoming_.has_value();

    if (rig_) rig_->catch_up();
    follow_up();
    receive(flipping_clock() != nullptr);
    if (is_stale || held_->serial() != arranged_serial_) arrange();

    const auto pointer = pointer_.place();
    Deadline deadline = pointer_.update(rig_->pointer_need(),
                                        placement_.value_or(Placement()).on_desktop(), has_news);
    if (pointer_.place() != pointer) arrange();

    const FieldClock* clock = flipping_clock();
    owes_picture_ = !clock && held_->serial() != serial && !owed_picture && may_overlap();
    if (owes_picture_) return Clock::now();
    if (clock) {
        deadline = earlier(deadline, flip(*clock));
    } else {
        schedule_.pause();
        if (incoming_ || ready_) deadline = Clock::now();
    }
    deadline = earlier(deadline, paint_stills(clock != nullptr));
    return follow_up_ ? earlier(deadline, follow_up_due_) : deadline;
}

Deadline View::paint_stills(bool flipping) {
    Deadline deadline;
    for (Canvas* canvas : rig_->canvases()) {
        if (flipping && canvas->alternates()) continue;
        // A preview must not make the output wait for its refresh too.
        const bool is_preview = canvas == rig_->canvases().front() && canvas != &rig_->main();
        deadline = earlier(deadline, canvas->paint(flipping || is_preview ? 0 : swap_interval_));
    }
    return deadline;
}

/// In an animation, the program may draw its next frame while the processor composes this one.
bool View::may_overlap() const {
    constexpr std::size_t frames = 4;
    return rig_->main().painter().composer() == Composer::memory &&
           recent_frames_.size() >= frames &&
           recent_frames_.back() - *(recent_frames_.end() - frames) < Seconds(0.5);
}

void View::follow_up() {
    if (!follow_up_ || Clock::now() < follow_up_due_) return;
    const std::shared_ptr<FollowUp> task = std::exchange(follow_up_, nullptr);
    FollowUp::Outcome outcome;
    held_->work([&](Workbench& bench) { outcome = task->run(bench); });
    if (outcome.report) report_ = outcome.report;
    // Even if a newer pair has come: it may have been drawn before this one was measured.
    if (outcome.wants_repaint) window_->request_repaint();
    if (incoming_ || ready_) return;

    if (outcome.again_in) {
        follow_up_ = task;
        follow_up_due_ = Clock::now() + *outcome.again_in;
    }
    incoming_ = std::move(outcome.better_pair);
    if (incoming_ && !incoming_->report) incoming_->report = report_;
}

void View::receive(bool flipping) {
    if (incoming_ && (!held_ || held_->group() != incoming_->left->group())) {
        let_go();
        held_.emplace(*window_, *incoming_);
        rig_.emplace(*window_, *held_);
        flipping = false;
    }
    // Waiting for a heavy frame would stop the flipping.
    if (incoming_ && flipping && incoming_->drawn) {
        enter(*window_);
        if (!incoming_->drawn->has_passed()) return;
    }
    if (incoming_) ready_ = std::exchange(incoming_, std::nullopt);
    if (ready_ && !flipping) adopt(*std::exchange(ready_, std::nullopt));
}

void View::withdraw_from(const GroupTest& is_ending) {
    if (incoming_ && is_ending(*incoming_->left->group())) incoming_.reset();
    if (held_ && is_ending(*held_->group())) let_go();
}

void View::let_go() {
    follow_up_.reset();
    ready_.reset();
    rig_.reset();
    held_.reset();
    window_->leave();
}

void View::adopt(EyePair pair) {
    for (Canvas* canvas : rig_->canvases()) canvas->painter().release_pair();
    follow_up_ = pair.follow_up;
    follow_up_due_ = Clock::now();
    report_ = pair.report;
    held_->replace(std::move(pair));
}

void View::arrange() {
    const bool leads = cue_.lead == this;
    arranged_serial_ = held_->serial();
    rig_->arrange(*cue_.settings, placement_, leads,
                  {.picture = held_->pair().left->size(),
                   .keeps_proportions = cue_.settings->source_aspect == SourceAspect::full,
                   .notice = leads ? cue_.notice : "",
                   .pointer = pointer_.place(),
                   .code_age = cue_.code_age});
}

const FieldClock* View::flipping_clock() const {
    if (!rig_ || std::ranges::none_of(rig_->canvases(), &Canvas::alternates)) return nullptr;
    // Each window has its own count, but those on one monitor must agree on the eye.
    const View* lead = cue_.lead;
    if (lead && lead != this && lead->rig_ &&
        lead->rig_->main_placement().monitor == rig_->main_placement().monitor) {
        if (const FieldClock* clock = lead->flipping_clock()) return clock;
    }
    const FieldClock& clock = rig_->main().clock();
    return clock.is_running() ? &clock : nullptr;
}

Deadline View::flip(const FieldClock& clock) {
    auto alternating = rig_->canvases();
    std::erase_if(alternating, [](const Canvas* canvas) { return !canvas->alternates(); });
    const Instant next = schedule_.feed({.lead = rig_->main().painter().lead(),
                                         .pair_interval = swap_interval_.value_or(1),
                                         .start_pair =
                                             [&] {
                                                 if (!ready_) return false;
                                                 adopt(*std::exchange(ready_, std::nullopt));
                                                 return true;
                                             },
                                         .prepare =
                                             [&](Field field) {
                                                 for (Canvas* canvas : alternating)
                                                     canvas->prepare(field);
                                             },
                                         .submit =
                                             [&](Field field) {
                                                 for (Canvas* canvas : alternating)
                                                     canvas->submit(field, clock);
                                             }},
                                        clock);
    return incoming_ ? std::min(next, after(Clock::now(), Seconds(1e-3))) : next;
}

std::size_t View::weight() const {
    if (!held_ && !incoming_) return 0;
    const bool is_hidden = held_ && !placement_;
    return is_hidden ? 1 : 1 + (incoming_ ? *incoming_ : held_->pair()).left->size().area();
}

bool View::drives_emitter() const {
    return rig_ && placement_ && stereoshim::drives_emitter(rig_->settings());
}

ViewStatus View::status() const {
    require_pair();
    const Instant now = Clock::now();
    const auto first = std::ranges::lower_bound(recent_frames_, after(now, -span_of_frame_rate));
    const auto intervals = recent_frames_.end() - first - 1;
    const Canvas& main = rig_->main();
    return {.output = rig_->settings().output,
            .composer = main.painter().composer(),
            .driver = held_->driver(),
            .size = held_->pair().left->size(),
            .gap = gap_for(rig_->settings(), rig_->main_placement()),
            .frames = frames_,
            .frame_rate = intervals > 0 ? intervals / Seconds(now - *first).count() : 0,
            .report = report_,
            .refresh_source = main.refresh_source() ? main.refresh_source()->name() : "",
            .clock = main.clock(),
            .missed_fields = schedule_.missed()};
}

std::array<Bitmap, 2> View::snapshot() {
    require_pair();
    std::array<Bitmap, 2> eyes;
    held_->work([&](Workbench& bench) {
        const auto lock = held_->group()->objects().lock_renaming();
        eyes = read_eyes(bench, held_->pair());
    });
    return eyes;
}

void View::require_pair() const {
    if (!rig_) throw std::runtime_error("the program has not shown a frame yet");
}

}  // namespace stereoshim
