#include "shim/timing/field_schedule.hpp"

#include <algorithm>

namespace stereoshim {
namespace {

/// More fields than any display is given ahead.
constexpr Field far_ahead = 32;

/// The most swaps that a driver holds back.
constexpr Field deepest_queue = 3;

/// A driver needs a swap this long before the field that it is for.
constexpr Seconds swap_margin(0.5e-3);

}  // namespace

Instant FieldSchedule::feed(const Display& display, const FieldClock& clock) {
    // A plain swap that is given before a field has surely begun could land in it.
    const Seconds doubt = display.lead == 1 ? swap_margin : Seconds(0);
    const auto begun = [&] { return clock.field_at(after(display.now(), -doubt)); };
    const auto out_of_reach = [&] {
        return display.lead ? clock.field_at(after(display.now(), swap_margin))
                            : clock.field_at(display.now()) - 1;
    };
    const bool replaces_pictures = display.lead > 1;
    // Swaps that are still queued from before would make every later one late for good.
    if (display.lead == 1 && !last_ && !held_) last_ = begun() + deepest_queue + 1;
    if (replaces_pictures) replace_queued_pair(display, out_of_reach);
    // Where pairs are replaced, the queue ends with a right field, so that none is left half
    // queued.
    const auto last_wanted = [&] { return (begun() + display.lead) | Field{replaces_pictures}; };
    for (int round = 0; round <= display.lead + 2 * replaces_pictures; ++round) {
        const Field field = first_after(out_of_reach());
        if (field > last_wanted()) break;
        if (!replaces_pictures && may_start_pair(field, display.pair_interval) &&
            display.start_pair())
            pair_start_ = field;
        display.prepare(field);
        if (field <= out_of_reach()) {
            held_ = field;
            continue;
        }
        display.submit(field);
        if (last_ && field > *last_) missed_ += field - *last_ - 1;
        last_ = field;
        held_.reset();
    }
    return after(clock.start_of(begun() + 1), doubt);
}

/// A new pair does not wait behind the fields that are queued: those are submitted again.
void FieldSchedule::replace_queued_pair(const Display& display,
                                        const std::function<Field()>& out_of_reach) {
    const auto first_free = [&] {
        const Field next = out_of_reach() + 1;
        const bool is_stale = !pair_start_ || *pair_start_ > next + far_ahead;
        return std::max(next + next % 2, is_stale ? 0 : *pair_start_ + 2 * display.pair_interval);
    };
    // Until then the fields must show the old pair, so they must all have been queued.
    if ((last_ && first_free() > std::max(*last_, out_of_reach() + 1) + 1) || !display.start_pair())
        return;
    pair_start_ = first_free();
    if (last_) last_ = std::min(*last_, *pair_start_ - 1);
    held_.reset();
}

Field FieldSchedule::first_after(Field current) const {
    Field field = current + 1;
    // If the last one is far ahead, the counter has started anew.
    if (last_ && *last_ < current + far_ahead) field = std::max(field, *last_ + 1);
    return held_ && (field - *held_) % 2 != 0 ? field + 1 : field;
}

bool FieldSchedule::may_start_pair(Field field, int interval) const {
    const bool is_due =
        !pair_start_ || field < *pair_start_ || field >= *pair_start_ + 2 * std::max(interval, 1);
    // What is held has been drawn already, and a slow machine would be late with a new pair again.
    return field % 2 == 0 && is_due && !held_;
}

}  // namespace stereoshim
