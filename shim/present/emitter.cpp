#include "shim/present/emitter.hpp"

#include <cmath>
#include <condition_variable>
#include <mutex>

#include "shim/host/log.hpp"
#include "shim/present/usb_port.hpp"
#include "shim/settings/table.hpp"
#include "shim/support/detached_thread.hpp"
#include "shim/timing/protocols.hpp"

namespace stereoshim {
namespace {

protocol::Kind protocol_of(const EmitterChoice& emitter) {
    switch (emitter.kind) {
        case EmitterChoice::Kind::nvidia_3d_vision: return protocol::Kind::nvidia_3d_vision;
        case EmitterChoice::Kind::open3doled: return protocol::Kind::open3doled;
        default: return protocol::Kind::serial;
    }
}

}  // namespace

class Emitter::Worker {
public:
    Worker(const Devices& devices, Settings settings)
        : settings(std::move(settings)), devices_(devices) {}

    void run() {
        std::unique_lock lock(mutex);
        for (;;) {
            changed.wait(lock, [this] { return stopping || clock.is_locked(); });
            if (stopping) return;
            try {
                signal_next_field(lock);
            } catch (const std::exception& error) {
                port_.reset();
                log_once("the " + with_value("emitter", settings) +
                         " does not work, and will be tried each second: " + error.what());
                if (!lock) lock.lock();
                changed.wait_for(lock, std::chrono::seconds(1), [this] { return stopping; });
            }
        }
    }

    const Settings settings;
    std::mutex mutex;
    std::condition_variable changed;
    FieldClock clock;
    Seconds delay{0};
    protocol::ShutterTimes shutter_times;
    bool stopping = false;

private:
    void signal_next_field(std::unique_lock<std::mutex>& lock) {
        const Field field = next_field();
        const Instant due = after(clock.start_of(field), delay);
        const double rate = clock.rate();
        const protocol::ShutterTimes times = shutter_times;
        lock.unlock();
        if (port_ && std::abs(rate - greeted_rate_) < 1 && times == greeted_times_) {
            devices_.sleep_until(due);
            // Far too late, it would open the shutter on the other eye's picture.
            if (Clock::now() < after(due, Seconds(0.5 / rate))) {
                port_->send(protocol::signal(protocol_of(settings.emitter), field, rate));
            }
            last_field_ = field;
        } else {
            greet(rate, times);
        }
        lock.lock();
    }

    [[nodiscard]] Field next_field() const {
        const Seconds since_first = Clock::now() - after(clock.start_of(0), delay);
        const auto field = static_cast<Field>(std::floor(since_first / clock.period())) + 1;
        return field == last_field_ ? field + 1 : field;  // The estimate has moved since.
    }

    void greet(double rate, const protocol::ShutterTimes& times) {
        if (!port_) {
            port_ = settings.emitter.kind == EmitterChoice::Kind::nvidia_3d_vision
                        ? open_3d_vision(devices_, settings.emitter_firmware)
                        : devices_.open_serial(settings.emitter.port);
        }
        for (const Packet& packet : protocol::greeting(protocol_of(settings.emitter), rate, times))
            port_->send(packet);
        greeted_rate_ = rate;
        greeted_times_ = times;
    }

    const Devices& devices_;
    std::unique_ptr<Port> port_;
    double greeted_rate_ = 0;
    protocol::ShutterTimes greeted_times_;
    std::optional<Field> last_field_;
};

Emitter::Emitter(const Devices& devices, const Settings& settings)
    : worker_(std::make_shared<Worker>(devices, settings)) {
    start_detached([worker = worker_] { worker->run(); });
}

Emitter::~Emitter() {
    const std::lock_guard lock(worker_->mutex);
    worker_->stopping = true;
    worker_->changed.notify_one();
}

bool Emitter::serves(const Settings& settings) const {
    return settings.emitter == worker_->settings.emitter &&
           settings.emitter_firmware == worker_->settings.emitter_firmware;
}

void Emitter::follow(const FieldClock& clock, Seconds delay, const protocol::ShutterTimes& times) {
    const std::lock_guard lock(worker_->mutex);
    worker_->clock = clock;
    worker_->delay = delay;
    worker_->shutter_times = times;
    worker_->changed.notify_one();
}

}  // namespace stereoshim
