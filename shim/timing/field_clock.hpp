#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shim/support/time.hpp"

namespace stereoshim {

/// The number of one refresh of a monitor. The left eye has the even ones.
using Field = std::int64_t;

/// In hertz, with room for a mode that is a little short of 100. Below it, shutter glasses flicker.
inline constexpr double lowest_rate_for_glasses = 95;

/// The display's word that a field has started.
struct Refresh {
    Instant time;
    std::optional<Field> count;  ///< It may wrap at 32 bits. Empty where the API only waits.
};

/// Follows the period and phase of a monitor through timestamps that jitter, drift or go missing.
class FieldClock {
public:
    void observe(const Refresh& refresh);

    /// Nothing below holds before it is.
    [[nodiscard]] bool is_running() const { return period_ > Seconds(0); }
    /// Whether it has seen enough of the present video mode to be precise.
    [[nodiscard]] bool is_locked() const { return weight_ > 0; }

    /// Whether it has seen enough to give the rate to a fraction of a hertz.
    [[nodiscard]] bool is_settled() const { return weight_ >= 30; }

    [[nodiscard]] Field field_at(Instant time) const;
    [[nodiscard]] Instant start_of(Field field) const;
    [[nodiscard]] Seconds period() const { return period_; }
    [[nodiscard]] double rate() const { return 1 / period_.count(); }
    /// The mean distance of a timestamp from the estimate.
    [[nodiscard]] Seconds jitter() const { return jitter_; }

private:
    struct Sample {
        Field field;
        Instant time;
    };

    [[nodiscard]] Field fields_until(const Refresh& refresh) const;
    void acquire(const Sample& sample);
    void track(const Sample& sample, bool suspect);

    std::optional<Sample> latest_;  ///< With its time as estimated.
    Seconds period_{0};
    Seconds jitter_{0};
    std::vector<Sample> first_samples_;
    int weight_ = 0;     ///< How many samples the estimate counts as.
    int suspicion_ = 0;  ///< That the video mode has changed.
};

}  // namespace stereoshim
