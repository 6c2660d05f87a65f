#include "shim/sync/field_schedule.hpp"

#include <algorithm>

namespace stereoshim {
namespace {

/// More fields than any display is given ahead.
constexpr Field far_ahead = 32;

}  // namespace

std::optional<Field> FieldSchedule::next(Field current, int lead) const {
    Field field = current + 1;
    // If the last one is far ahead, the counter has started anew.
    if (last_ && *last_ < current + far_ahead) field = std::max(field, *last_ + 1);
    if (held_ && (field - *held_) % 2 != 0) ++field;
    return field <= current + lead ? std::optional(field) : std::nullopt;
}

bool FieldSchedule::may_start_pair(Field field, int interval) const {
    const bool is_due =
        !pair_start_ || field < *pair_start_ || field >= *pair_start_ + 2 * std::max(interval, 1);
    // What is held has been drawn already, and a slow machine would be late with a new pair again.
    return field % 2 == 0 && is_due && !held_;
}

bool FieldSchedule::submit(Field field, Field current) {
    if (field <= current) {
        held_ = field;
        return false;
    }
    if (last_ && field > *last_) missed_ += field - *last_ - 1;
    last_ = field;
    held_.reset();
    return true;
}

}  // namespace stereoshim
