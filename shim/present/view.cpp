#include "shim/present/view.hpp"

#include <algorithm>
#include <utility>

#include "shim/support/scope_exit.hpp"

namespace stereoshim {
namespace {

/// By then a swap of the program's has reached the screen, and another may have made ours needless.
constexpr Seconds wait_before_repair(0.05);
constexpr Seconds wait_before_rest(2);

bool needs_new_frame(const Settings& before, const Settings& now) {
    return before.separation != now.separation || before.convergence != now.convergence;
}

}  // namespace

Deadline View::update(const Common& common, std::optional<int> swap_interval) {
    const Surface::Change change = window_->take_change();
    destroyed_ = change == Surface::Change::destroyed;
    if (destroyed_) return {};
    if (!feed().state().shape) {
        if (change != Surface::Change::none || !placement_) placement_ = window_->placement();
        return {};
    }
    try {
        Deadline deadline = follow_window(common, change);
        take_readers_results();
        // First, so that the reader is done with a pair's images by the time it has been shown.
        deadline = earlier(deadline, feed().follow_up());
        deadline = earlier(deadline, show_pairs(swap_interval));
        if (returned_picture_) deadline = Clock::now();
        return earlier(earlier(deadline, take_marks()), rest());
    } catch (const SurfaceGone&) {
        progress_ = {feed_state_.serial, feed_state_.serial};
        return {};
    }
}

Deadline View::follow_window(const Common& common, Surface::Change change) {
    const PairFeed::State before = std::exchange(feed_state_, feed().state());
    if (before.serial != feed_state_.serial) note_work();
    if (common_.settings && needs_new_frame(*common_.settings, *common.settings))
        window_->request_repaint();
    if (common_.settings != common.settings) progress_.lags_settings = true;
    if (change == Surface::Change::exposed) {
        damaged_up_to_ = feed_state_.serial;
        if (Canvas* canvas = surfaces_.window_canvas()) canvas->forget_picture();
    }

    // The news of a resize may come after the first frame of the new size.
    const bool has_news = change != Surface::Change::none || before.shape != feed_state_.shape;
    if (has_news) placement_ = window_->placement();
    surfaces_.catch_up();
    if (std::exchange(common_, common) != common || has_news) arrange();

    const auto pointer = pointer_.place();
    const Deadline next_look = pointer_.update(
        surfaces_.pointer_need(), placement_.value_or(Placement()).on_desktop(), has_news);
    if (pointer_.place() != pointer) arrange();
    return next_look;
}

void View::arrange() {
    const bool leads = common_.lead == this;
    Settings settings = *common_.settings;
    settings.desktop = common_.desktop_is_laid_out;
    surfaces_.arrange(settings, placement_, leads, *feed_state_.shape,
                      {.picture = feed_state_.shape->picture,
                       .unsqueezed = feed_state_.shape->unsqueezed,
                       .notice = leads ? common_.notice : "",
                       .pointer = pointer_.place(),
                       .code_age = common_.code_age});
}

void View::take_readers_results() {
    PairFeed::Results results = feed().take_results();
    if (results.failure) throw std::runtime_error(*results.failure);
    if (results.pixels) pixels_.receive(std::move(results.pixels));
    if (results.pixels || results.picture) note_work();
    if (returned_picture_) show_returned_picture();
    returned_picture_ = std::move(results.picture);
    if (results.wants_repaint) window_->request_repaint();
    if (results.has_used_programs_connection) window_->wake_program();
}

/// Only once the last pair is on the screen, or steady drawing would keep any from getting there.
Deadline View::take_marks() {
    const PairFeed::State state = feed().state();
    auto marks = progress_.shown >= state.serial ? window_->take_marks(state.frames) : std::nullopt;
    if (!marks) return {};
    feed().mark(state.frames, std::move(*marks));
    return Clock::now();
}

const FieldClock* View::flipping_clock() const {
    if (surfaces_.alternating_canvases().empty()) return nullptr;
    // Each window has its own count, but those on one monitor must agree on the eye.
    const View* lead = common_.lead;
    if (lead && lead != this &&
        lead->surfaces_.main_placement().monitor == surfaces_.main_placement().monitor) {
        if (const FieldClock* clock = lead->flipping_clock()) return clock;
    }
    const FieldClock& clock = surfaces_.timekeeper()->clock();
    return clock.is_running() ? &clock : nullptr;
}

Deadline View::show_pairs(std::optional<int> swap_interval) {
    const std::uint64_t latest = feed_state_.serial;
    const WindowRoute route = surfaces_.route();
    if (!placement_ || latest == 0) {
        flipper_.pause();
        progress_ = {latest, latest};
        pixels_.free_memory();
        if (Canvas* canvas = surfaces_.window_canvas()) canvas->free_memory();
        return {};
    }
    if (lends_picture()) {
        lend_picture();
        return {};
    }

    const bool draws_window = route.writer == WindowRoute::Writer::presenter;
    const bool takes_each_pair = route.presenter_takes_each_pair();
    const FieldClock* clock = flipping_clock();
    if (!clock || !pixels_.current() || !takes_each_pair) pixels_.advance();
    const bool flips = clock && (pixels_.current() || !takes_each_pair);

    Deadline deadline;
    if (flips) {
        deadline = flipper_.flip(surfaces_.alternating_canvases(), *clock, pixels_,
                                 swap_interval.value_or(1));
    } else {
        flipper_.pause();
    }
    const std::vector<Canvas*> stills = still_canvases(flips);
    const std::optional<int> stills_interval = flips ? 0 : swap_interval;
    deadline = earlier(deadline, paint(stills, stills_interval));
    if (takes_each_pair) pixels_.fetch(feed(), latest, flips);
    if (!draws_window) deadline = earlier(deadline, repair_window(stills_interval));

    note_progress(flips ? clock : nullptr, stills, swap_interval);
    return deadline;
}

void View::note_progress(const FieldClock* flipping, const std::vector<Canvas*>& stills,
                         std::optional<int> swap_interval) {
    const std::uint64_t latest = feed_state_.serial;
    const WindowRoute route = surfaces_.route();
    const bool takes_each_pair = route.presenter_takes_each_pair();
    const bool window_is_done =
        route.writer == WindowRoute::Writer::presenter || window_is_up_to_date();
    if (takes_each_pair && flipping) {
        if (flipper_.pair_is_due(*flipping)) progress_.shown = pixels_.reached();
        progress_.taken = swap_interval == 0 ? latest : progress_.shown;
    } else if (takes_each_pair) {
        progress_.taken = pixels_.fetched();
        if (window_is_done) progress_.shown = pixels_.reached();
    } else if (window_is_done) {
        progress_.taken = progress_.shown = latest;
    }
    if (window_is_done && (!takes_each_pair || has_caught_up(stills)))
        progress_.lags_settings = false;
}

/// Where the window is all that shows the pair, we need not keep its pixels.
bool View::lends_picture() const {
    return feed_state_.shape->driver_is_software &&
           surfaces_.route().writer == WindowRoute::Writer::presenter &&
           surfaces_.window_canvas()->can_lend() && surfaces_.other_canvases().empty();
}

/// The program goes on once its pair has been read, and the next round shows it. If it went on
/// sooner, llvmpipe would hold the reader back until the next frame had been drawn too.
void View::lend_picture() {
    flipper_.pause();
    pixels_.free_memory();
    if (returned_picture_) progress_.taken = returned_picture_->serial;
    if (picture_is_lent_) return;
    Canvas& canvas = *surfaces_.window_canvas();
    if (canvas.shows(feed_state_.serial)) {
        progress_ = {feed_state_.serial, feed_state_.serial};
    } else {
        feed().draw_in(canvas.lend());
        picture_is_lent_ = true;
    }
}

void View::show_returned_picture() {
    const LentPicture picture = *std::exchange(returned_picture_, std::nullopt);
    picture_is_lent_ = false;
    Canvas* canvas = surfaces_.window_canvas();
    if (canvas) canvas->take_back(picture);
    if (!lends_picture()) return;
    progress_.shown = std::max(progress_.shown, picture.serial);
    progress_.lags_settings &= picture.plan != canvas->plan();
}

std::vector<Canvas*> View::still_canvases(bool flips) const {
    std::vector<Canvas*> stills = surfaces_.other_canvases();
    if (surfaces_.route().writer == WindowRoute::Writer::presenter)
        stills.push_back(surfaces_.window_canvas());
    if (flips) std::erase_if(stills, [](const Canvas* canvas) { return canvas->alternates(); });
    return stills;
}

Deadline View::paint(const std::vector<Canvas*>& stills, std::optional<int> swap_interval) {
    const PairPixels no_pair;
    const PairPixels& pixels = pixels_.current() ? *pixels_.current() : no_pair;
    Deadline deadline;
    for (Canvas* canvas : stills) {
        // A preview must not make the output wait for its refresh too.
        const bool is_preview =
            surfaces_.route().feeds_other_surfaces && canvas == surfaces_.window_canvas();
        deadline = earlier(deadline, canvas->paint(pixels, is_preview ? 0 : swap_interval));
    }
    return deadline;
}

/// Whether what is on show was painted in this round, or soon gives way to a newer pair.
bool View::has_caught_up(const std::vector<Canvas*>& stills) const {
    const bool is_animated = pixels_.reached() + 1 >= pixels_.fetched() && stills.empty();
    return pixels_.current() || pixels_.reached() == feed_state_.serial || is_animated;
}

bool View::window_is_up_to_date() const {
    const Canvas* canvas = surfaces_.window_canvas();
    if (feed_state_.shown_in && feed_state_.serial > damaged_up_to_)
        return feed_state_.shown_in == surfaces_.route().plan;
    const bool is_unreadable = pixels_.reached() == feed_state_.serial && !pixels_.current() &&
                               pixels_.fetched() == feed_state_.serial;
    return is_unreadable || (canvas && canvas->shows(feed_state_.serial));
}

/// Shows the kept pair in a window that the program has left out of date.
Deadline View::repair_window(std::optional<int> swap_interval) {
    if (window_is_up_to_date()) return {};
    const Instant due = after(feed_state_.last_shown_by_program, wait_before_repair);
    if (Clock::now() < due) return due;
    note_work();
    if (pixels_.current() && mailbox_->turn.try_take()) {
        const ScopeExit give_back([this] { mailbox_->turn.give_back(); });
        // A pair that the program has since replaced on the screen would be a step back.
        const PairFeed::State state = feed().state();
        if (state.serial == pixels_.current()->serial ||
            (!state.shown_in && state.last_shown_by_program < due)) {
            surfaces_.require_window_canvas().paint(*pixels_.current(), swap_interval);
            damaged_up_to_ = feed().state().serial;
        }
    }
    pixels_.fetch(feed(), feed_state_.serial, surfaces_.route().feeds_other_surfaces);
    return {};
}

void View::note_work() {
    last_work_ = Clock::now();
    is_at_rest_ = false;
}

/// Gives back the memory that only saves time while frames follow each other.
Deadline View::rest() {
    if (is_at_rest_ || picture_is_lent_) return {};
    if (const Instant due = after(last_work_, wait_before_rest); Clock::now() < due) return due;
    is_at_rest_ = true;
    feed().give_back_reserves();
    const WindowRoute route = surfaces_.route();
    route.presenter_takes_each_pair() ? pixels_.free_spare() : pixels_.free_memory();
    if (feed_state_.shown_in && feed_state_.serial > damaged_up_to_)
        surfaces_.close_window_canvas();
    if (Canvas* canvas = surfaces_.window_canvas()) canvas->free_memory();
    return {};
}

std::size_t View::weight() const {
    const std::optional<FrameShape> shape = feed().state().shape;
    if (!shape) return 0;
    const bool is_hidden = feed_state_.shape && !placement_;
    return is_hidden ? 1 : 1 + shape->picture.area();
}

bool View::drives_emitter() const {
    return placement_ && stereoshim::drives_emitter(surfaces_.settings());
}

FieldClock View::clock() const {
    return surfaces_.timekeeper() ? surfaces_.timekeeper()->clock() : FieldClock();
}

ViewStatus View::status() const {
    const PairFeed::Statistics statistics = feed().statistics();
    const Canvas* timekeeper = surfaces_.timekeeper();
    const RefreshSource* refreshes = timekeeper ? timekeeper->refresh_source() : nullptr;
    return {.output = surfaces_.settings().output,
            .composer = surfaces_.main_composer(),
            .driver = statistics.driver,
            .size = feed_state_.shape.value_or(FrameShape()).picture,
            .gap = gap_for(surfaces_.settings(), surfaces_.main_placement()),
            .frames = statistics.frames,
            .frame_rate = statistics.frame_rate,
            .report = statistics.report,
            .refresh_source = refreshes ? refreshes->name() : "",
            .clock = clock(),
            .missed_fields = flipper_.missed()};
}

}  // namespace stereoshim
