#pragma once

#include <optional>

#include "shim/sync/field_clock.hpp"

namespace stereoshim {

/// Decides which fields to hand to the display, and in which of them a new pair may start.
class FieldSchedule {
public:
    /// The next field to prepare while `current` is on the screen, if the display takes one now.
    /// It takes up to `lead` fields ahead.
    [[nodiscard]] std::optional<Field> next(Field current, int lead) const;

    /// A pair starts on a left field, and stays for at least `interval` pairs.
    [[nodiscard]] bool may_start_pair(Field field, int interval) const;
    void note_pair_started(Field field) { pair_start_ = field; }

    /// The field was prepared. False if it has begun by now, and so must be held back: the next
    /// one that is offered then has the same eye.
    bool submit(Field field, Field current);

    /// The fields that showed what was meant for an earlier one.
    [[nodiscard]] Field missed() const { return missed_; }

    /// Nothing needs to alternate for now, so the fields until the next one are not missed.
    void pause() { last_.reset(), held_.reset(), pair_start_.reset(); }

private:
    std::optional<Field> last_;
    std::optional<Field> held_;
    std::optional<Field> pair_start_;
    Field missed_ = 0;
};

}  // namespace stereoshim
