#include "shim/present/field_flipper.hpp"

#include <algorithm>

#include "shim/layout/sync_codes.hpp"

namespace stereoshim {

Instant FieldFlipper::flip(const std::vector<Canvas*>& canvases, const FieldClock& clock,
                           PixelQueue& pixels, int pair_interval) {
    const int lead = canvases.front()->lead();
    const PairPixels no_pair;
    const auto prepare = [&](Field field) {
        for (Canvas* canvas : canvases)
            canvas->prepare(pixels.current() ? *pixels.current() : no_pair, field);
    };
    const auto start_pair = [&] {
        const auto is_ready = [&](Canvas* canvas) { return canvas->has_preloaded(*pixels.next()); };
        if (!pixels.next() || !std::ranges::all_of(canvases, is_ready)) return false;
        pixels.advance();
        // Both eyes are composed before either is queued, while the display flips the old pair.
        for (Field field = 0; lead > 1 && field < fields_in_a_cycle; ++field) prepare(field);
        return true;
    };
    const auto submit = [&](Field field) {
        for (Canvas* canvas : canvases) canvas->submit(field, clock);
    };
    const Instant next = schedule_.feed({lead, pair_interval, start_pair, prepare, submit}, clock);

    if (pixels.next()) {
        for (Canvas* canvas : canvases)
            canvas->preload(*pixels.next(), after(next, -clock.period() / 4));
    }
    return next;
}

bool FieldFlipper::pair_is_due(const FieldClock& clock) const {
    const std::optional<Field> start = schedule_.pair_start();
    return !start || clock.field_at(Clock::now()) >= *start - 1;
}

}  // namespace stereoshim
