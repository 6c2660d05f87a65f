#pragma once

#include <optional>
#include <vector>

#include "shim/present/canvas.hpp"
#include "shim/present/pixel_queue.hpp"
#include "shim/timing/field_schedule.hpp"

namespace stereoshim {

/// Gives each field its picture on the canvases that alternate, and starts new pairs in left
/// fields.
class FieldFlipper {
public:
    /// `pixels` must have a current pair if any canvas shows one. Returns when to call it again.
    Instant flip(const std::vector<Canvas*>& canvases, const FieldClock& clock, PixelQueue& pixels,
                 int pair_interval);
    void pause() { schedule_.pause(); }

    /// Whether the current pair shows from the next field on. A swap returns no sooner, so that the
    /// following pair need not wait behind it.
    [[nodiscard]] bool pair_is_due(const FieldClock& clock) const;
    [[nodiscard]] Field missed() const { return schedule_.missed(); }

private:
    FieldSchedule schedule_;
};

}  // namespace stereoshim
