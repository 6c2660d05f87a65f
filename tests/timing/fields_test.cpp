#include <gtest/gtest.h>

#include <map>
#include <random>

#include "shim/timing/field_schedule.hpp"

namespace stereoshim::test {
namespace {

Instant at_second(double second) { return after(Instant(), Seconds(second)); }

TEST(FieldClock, FindsPeriodAndPhaseThroughJitterAndOutliers) {
    std::mt19937 random(1);
    std::uniform_real_distribution jitter(-200e-6, 200e-6);
    FieldClock clock;
    for (Field field = 0; field < 600; ++field) {
        clock.observe(
            {at_second(5 + field / 119.88 + (field % 17 == 3 ? 3e-3 : jitter(random))), field});
    }
    EXPECT_NEAR(clock.rate(), 119.88, 0.02);
    EXPECT_NEAR(Seconds(clock.start_of(601) - at_second(5 + 601 / 119.88)).count(), 0, 60e-6);
    EXPECT_NEAR(clock.jitter().count(), 125e-6, 50e-6);
}

TEST(FieldClock, CountsTheBlanksThatAWaitMissed) {
    FieldClock clock;
    int field = 0;
    for (; field < 50; ++field) clock.observe({at_second(field / 120.0), {}});
    for (const int dropped : {1, 2, 3, 241}) {
        field += dropped;
        clock.observe({at_second(field / 120.0), {}});
        EXPECT_EQ(clock.field_at(at_second((field + 0.5) / 120)), field);
        ++field;
    }
}

struct Machine {
    const char* name;
    int lead;
    bool dates_swaps;
    bool counts;
};

/// A monitor that drifts and changes its mode, and a presenter that is often late or stopped.
class Simulation {
public:
    static constexpr Field fields = 1'000'000;
    static constexpr Field fields_in_a_mode = 250'000;
    static constexpr Field first_count = 0xffffffff - 4999;  // Even, and soon to wrap.

    explicit Simulation(const Machine& machine) : machine_(machine) {}

    void run() {
        const FieldSchedule::Display display{machine_.lead,
                                             1,
                                             [&] { return start_pair(); },
                                             [&](Field) {
                                                 if (!stores_pictures()) compose();
                                             },
                                             [&](Field field) { submit(field); },
                                             [&] { return at_second(now_); }};
        for (Deadline due; field_ < fields;) {
            pass((due ? std::max(Seconds(*due - at_second(now_)).count(), 0.0)
                      : next_start_ - now_) +
                 between(0, 0.3e-3));
            if (chance(0.001)) pass(between(0, 0.3));
            for (const Refresh& refresh : std::exchange(refreshes_, {})) clock_.observe(refresh);
            due = clock_.is_locked() ? Deadline(schedule_.feed(display, clock_)) : std::nullopt;
        }
    }

    Field shown = 0;
    Field wrong_eyes = 0;
    Field mixed_pairs = 0;

private:
    struct Shown {
        Field meant_for = -1;
        int frame = 0;
    };

    bool chance(double share) { return between(0, 1) < share; }
    double between(double least, double most) {
        return least + (most - least) * random_() / random_.max();
    }

    void pass(double seconds) {
        for (now_ += seconds; now_ >= next_start_;) begin_field();
    }

    /// Such a display gets both eyes of a pair before either is queued.
    [[nodiscard]] bool stores_pictures() const { return machine_.lead > 1; }
    void compose() { pass(chance(0.002) ? between(0, 0.03) : between(0, 1e-3)); }

    bool start_pair() {
        if (!chance(0.3)) return false;
        for (int eye = 0; eye < 2 && stores_pictures(); ++eye) compose();
        ++frame_;
        return true;
    }

    void begin_field() {
        ++field_;
        // Only a waiting thread hears of a blank, and sometimes late.
        if (refreshes_.empty() && !chance(0.002)) {
            const double stamp =
                next_start_ + (chance(0.005) ? between(0, 3e-3) : between(-1e-4, 1e-4));
            refreshes_.push_back(
                {at_second(stamp), machine_.counts
                                       ? std::optional<Field>((first_count + field_) & 0xffffffff)
                                       : std::nullopt});
        }
        constexpr std::array rates{120.0, 100.0, 144.0, 119.88, 119.88};
        next_start_ += (1 + 50e-6 * std::sin(field_ / 2e4)) / rates.at(field_ / fields_in_a_mode);

        const auto queued = queue_.extract(field_);
        judge(queued ? queued.mapped() : Shown());
    }

    void judge(const Shown& current) {
        const Shown before = std::exchange(before_, current);
        if (current.meant_for < 0) return;
        ++shown;
        // A monitor is dark just after a change of mode. With no counter, either parity may follow.
        const bool is_dark = field_ % fields_in_a_mode < 100;
        if (!machine_.dates_swaps && is_dark) {
            if (!machine_.counts) parity_ = (field_ + current.meant_for) % 2;
            return;
        }
        wrong_eyes += (field_ + current.meant_for) % 2 != parity_;
        mixed_pairs += !is_dark && current.meant_for % 2 == 1 && before.meant_for >= 0 &&
                       before.frame != current.frame;
    }

    void submit(Field field) {
        Field lands = field_ + 1;
        if (machine_.dates_swaps)
            lands = std::max(field - first_count, lands + (lands + field) % 2);
        queue_[lands] = {field, frame_};
    }

    Machine machine_;
    std::mt19937 random_{7};
    FieldClock clock_;
    FieldSchedule schedule_;
    double now_ = 0;
    double next_start_ = 1;
    Field field_ = 0;
    Field parity_ = 0;
    int frame_ = 0;
    std::vector<Refresh> refreshes_;
    std::map<Field, Shown> queue_;
    Shown before_;
};

class AMillionFields : public testing::TestWithParam<Machine> {};

TEST_P(AMillionFields, HaveNoWrongEyeAndNoMixedPair) {
    Simulation simulation(GetParam());
    simulation.run();
    EXPECT_EQ(simulation.wrong_eyes, 0);
    EXPECT_EQ(simulation.mixed_pairs, 0);
    EXPECT_GT(simulation.shown, 0.95 * Simulation::fields);
}

INSTANTIATE_TEST_SUITE_P(On, AMillionFields,
                         testing::Values(Machine{"Present", 12, true, true},
                                         Machine{"DatedSwaps", 1, true, true},
                                         Machine{"PlainSwaps", 1, false, true},
                                         Machine{"NoCounter", 1, false, false}),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace stereoshim::test
