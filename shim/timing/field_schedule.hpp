#pragma once

#include <functional>
#include <optional>

#include "shim/timing/field_clock.hpp"

namespace stereoshim {

/// Decides which fields to hand to the display, and in which of them a new pair starts.
class FieldSchedule {
public:
    struct Display {
        /// How many fields ahead it takes a picture. With 0, the picture shows as it is given.
        /// With more than 1, a later picture for the same field takes the earlier one's place.
        int lead = 1;
        int pair_interval = 1;             ///< A pair stays for at least this many pairs of fields.
        std::function<bool()> start_pair;  ///< False if no new one is waiting.
        std::function<void(Field)> prepare;  ///< It may take any time.
        std::function<void(Field)> submit;
        std::function<Instant()> now = Clock::now;
    };

    /// Gives the display all that it takes now. Returns when it will take more.
    Instant feed(const Display& display, const FieldClock& clock);

    /// The fields that showed what was meant for an earlier one.
    [[nodiscard]] Field missed() const { return missed_; }

    /// Nothing needs to alternate for now, so the fields until the next one are not missed.
    void pause() { last_ = held_ = pair_start_ = std::nullopt; }

    /// The first field of the pair that started last.
    [[nodiscard]] std::optional<Field> pair_start() const { return pair_start_; }

private:
    void replace_queued_pair(const Display& display, const std::function<Field()>& out_of_reach);
    [[nodiscard]] Field first_after(Field current) const;
    [[nodiscard]] bool may_start_pair(Field field, int interval) const;

    std::optional<Field> last_;
    /// It was ready too late. The next field that we try has the same eye, and its picture.
    std::optional<Field> held_;
    std::optional<Field> pair_start_;
    Field missed_ = 0;
};

}  // namespace stereoshim
