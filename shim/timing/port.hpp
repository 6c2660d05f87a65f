#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "shim/support/time.hpp"

namespace stereoshim {

/// One transfer to an emitter.
struct Packet {
    enum class Route {
        serial_data,
        serial_dtr,  ///< The one byte is the level of the line.
        serial_rts,
        usb_bulk,
        usb_firmware,
    };

    Route route;
    std::vector<std::uint8_t> bytes;
    std::uint16_t address = 0;  ///< The endpoint, or the place in the device's memory.

    bool operator==(const Packet&) const = default;
};

/// An open connection to an emitter.
class Port {
public:
    virtual ~Port() = default;

    /// Gives up within a fraction of a second. Throws with the cause and its remedy.
    virtual void send(const Packet& packet) = 0;
};

/// What emitters need of the operating system. Any thread may use it.
class Devices {
public:
    virtual ~Devices() = default;

    /// At 115200 baud, 8N1. Throws with the cause and its remedy.
    [[nodiscard]] virtual std::unique_ptr<Port> open_serial(const std::string& name) const = 0;
    [[nodiscard]] virtual std::vector<std::string> serial_ports() const = 0;

    /// A function of libusb 1.0. Throws if that is not installed.
    [[nodiscard]] virtual void* libusb_function(const char* name) const = 0;
    /// What to do when USB refuses access.
    [[nodiscard]] virtual const char* usb_access_remedy() const = 0;

    /// As precisely as the system can.
    virtual void sleep_until(Instant time) const = 0;
};

/// Each platform defines it.
const Devices& system_devices();

}  // namespace stereoshim
