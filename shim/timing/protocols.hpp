#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shim/timing/field_clock.hpp"
#include "shim/timing/port.hpp"

/// What each kind of emitter is told, as bytes. `rate` is in fields a second.
namespace stereoshim::protocol {

enum class Kind { nvidia_3d_vision, serial, open3doled };

/// For an emitter that times the shutters itself, in microseconds. Empty ones follow the rate.
struct ShutterTimes {
    std::optional<int> delay;
    std::optional<int> open;

    bool operator==(const ShutterTimes&) const = default;
};

/// After connecting, and when the rate changes.
std::vector<Packet> greeting(Kind kind, double rate, const ShutterTimes& times);

/// Once in each field.
Packet signal(Kind kind, Field field, double rate);

/// From the contents of NVIDIA's nvstusb.fw. Throws if they are not firmware.
std::vector<Packet> firmware(std::span<const std::uint8_t> file);

}  // namespace stereoshim::protocol
