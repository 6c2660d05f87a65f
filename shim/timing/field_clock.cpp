#include "shim/timing/field_clock.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace stereoshim {
namespace {

constexpr std::size_t samples_to_lock = 9;
constexpr int longest_memory = 120;
constexpr int suspicion_to_unlock = 16;
constexpr Seconds least_gate(200e-6);

Seconds median(std::vector<Seconds> spans) {
    const auto middle = spans.begin() + std::ssize(spans) / 2;
    std::ranges::nth_element(spans, middle);
    return *middle;
}

}  // namespace

void FieldClock::observe(const Refresh& refresh) {
    if (!latest_) return acquire({refresh.count.value_or(0), refresh.time});
    const Field step = fields_until(refresh);
    if (step == 0) return;
    if (step < 0) {  // The counter of another monitor.
        *this = {};
        return observe(refresh);
    }
    const Sample sample{latest_->field + step, refresh.time};
    if (!is_locked()) return acquire(sample);
    // A wait that always seems to miss every second field means that the rate has halved.
    track(sample, !refresh.count && step != 1);
}

Field FieldClock::field_at(Instant time) const {
    // The display has said that the latest field has begun, even if the estimate has it later.
    return latest_->field + std::max<Field>(std::floor((time - latest_->time) / period_), 0);
}

Instant FieldClock::start_of(Field field) const {
    return after(latest_->time, period_ * (field - latest_->field));
}

Field FieldClock::fields_until(const Refresh& refresh) const {
    if (refresh.count) return static_cast<std::int32_t>(*refresh.count - latest_->field);
    if (!is_locked()) return 1;
    // A thread wakes late far more often than a timestamp is early.
    return std::max<Field>(std::floor((refresh.time - latest_->time) / period_ + 0.25), 1);
}

/// Medians, so that a few late samples do not matter.
void FieldClock::acquire(const Sample& sample) {
    latest_ = sample;
    first_samples_.push_back(sample);
    std::vector<Seconds> spans;
    for (std::size_t next = 1; next < first_samples_.size(); ++next) {
        const auto& [a, b] = std::tie(first_samples_[next - 1], first_samples_[next]);
        spans.push_back(Seconds(b.time - a.time) / (b.field - a.field));
    }
    if (!spans.empty()) period_ = std::max(median(spans), Seconds(1e-3));
    if (first_samples_.size() < samples_to_lock) return;

    spans.clear();
    for (const Sample& each : first_samples_) spans.emplace_back(each.time - start_of(each.field));
    latest_->time = after(latest_->time, median(spans));
    jitter_ = period_ / 16;
    weight_ = samples_to_lock / 2;
    suspicion_ = 0;
    first_samples_.clear();
}

/// An alpha-beta filter, with the gains of a least-squares line through `weight_` samples.
void FieldClock::track(const Sample& sample, bool suspect) {
    const Instant expected = start_of(sample.field);
    const Seconds error = sample.time - expected;
    const Seconds gate = std::min(std::max(5 * jitter_, least_gate), period_ / 4);
    const bool is_outlier = abs(error) > gate;
    const Field step = sample.field - latest_->field;
    latest_ = {sample.field, expected};
    jitter_ += (std::min(abs(error), gate) - jitter_) / 32;

    suspicion_ = is_outlier || suspect ? suspicion_ + 2 : std::max(suspicion_ - 1, 0);
    if (suspicion_ > suspicion_to_unlock) {
        weight_ = 0;
        return acquire(sample);
    }
    if (is_outlier) return;
    const double n = weight_ = std::min(weight_ + 1, longest_memory);
    latest_->time = after(expected, error * (4 * n - 2) / (n * (n + 1)));
    period_ += error * 6 / (n * (n + 1)) / step;
}

}  // namespace stereoshim
