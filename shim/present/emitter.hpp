#pragma once

#include <memory>

#include "shim/settings/settings.hpp"
#include "shim/timing/field_clock.hpp"
#include "shim/timing/port.hpp"
#include "shim/timing/protocols.hpp"

namespace stereoshim {

/// Signals every field to the glasses, from a thread of its own: a device that is missing, slow or
/// unplugged never holds up the picture. It logs the problem once, and tries again each second.
class Emitter {
public:
    /// `devices` must last for ever.
    Emitter(const Devices& devices, const Settings& settings);
    Emitter(const Emitter&) = delete;
    Emitter& operator=(const Emitter&) = delete;
    /// Does not wait for the thread, which may be stuck in the device's driver.
    ~Emitter();

    /// Whether these settings name the same device.
    [[nodiscard]] bool serves(const Settings& settings) const;

    /// The signals go on by this clock until the next call. A clock that is not locked stops them.
    void follow(const FieldClock& clock, Seconds delay, const protocol::ShutterTimes& times = {});

private:
    class Worker;
    std::shared_ptr<Worker> worker_;
};

}  // namespace stereoshim
