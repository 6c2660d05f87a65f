// The emitter's own thread and timer, with a port that only notes the time of each signal.

#include <algorithm>
#include <cmath>
#include <future>
#include <thread>

#include "shim/gl/function.hpp"
#include "shim/present/emitter.hpp"
#include "tests/benchmarks/workloads.hpp"

stereoshim::FoundFunction stereoshim::gl::find_in_driver(const char* /*name*/) { return {}; }

namespace stereoshim::benchmarks {
namespace {

constexpr Seconds period(1 / 120.);

class Stopwatch : public Devices {
public:
    explicit Stopwatch(std::size_t signals) : signals_(signals) {}

    std::vector<Instant> wait() { return done_.get_future().get(); }

    [[nodiscard]] std::unique_ptr<Port> open_serial(const std::string& /*name*/) const override {
        return std::make_unique<Line>(*this);
    }
    [[nodiscard]] std::vector<std::string> serial_ports() const override { return {}; }
    [[nodiscard]] void* libusb_function(const char* /*name*/) const override { return nullptr; }
    [[nodiscard]] const char* usb_access_remedy() const override { return ""; }
    void sleep_until(Instant time) const override { system_devices().sleep_until(time); }

private:
    struct Line : Port {
        explicit Line(const Stopwatch& watch) : watch(watch) {}

        void send(const Packet& /*packet*/) override {
            times.push_back(Clock::now());
            if (times.size() == watch.signals_) watch.done_.set_value(times);
        }

        const Stopwatch& watch;
        std::vector<Instant> times;
    };

    std::size_t signals_;
    mutable std::promise<std::vector<Instant>> done_;
};

/// The clock that it follows has seen timestamps that were up to 0.1 ms off.
std::vector<Instant> emitters_times(Instant origin, int count) {
    FieldClock clock;
    for (Field field = -600; field < 0; ++field)
        clock.observe(
            {after(origin, field * period + Seconds(1e-4 * std::sin(field))), field + 600});
    Settings settings;
    settings.emitter = {EmitterChoice::Kind::open3doled, "stopwatch"};
    static Stopwatch& stopwatch = *new Stopwatch(count);  // The emitter's thread may outlast us.
    Emitter emitter(stopwatch, settings);
    emitter.follow(clock, Seconds(0));
    return stopwatch.wait();
}

std::vector<Instant> bare_times(Instant origin, int count) {
    std::vector<Instant> times;
    for (int field = 1; field <= count; ++field) {
        std::this_thread::sleep_until(after(origin, field * period));
        times.push_back(Clock::now());
    }
    return times;
}

}  // namespace

Cost signal_error(const std::string& mode, int count) {
    const Instant origin = Clock::now();
    std::vector<double> errors;
    for (const Instant time :
         mode == "ours" ? emitters_times(origin, count) : bare_times(origin, count))
        errors.push_back(std::abs(std::remainder(Seconds(time - origin).count(), period.count())));
    std::ranges::sort(errors);
    return {errors[errors.size() * 99 / 100]};
}

}  // namespace stereoshim::benchmarks
