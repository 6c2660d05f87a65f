#pragma once

#include <span>
#include <vector>

#include "shim/settings/settings.hpp"
#include "shim/sync/field_clock.hpp"
#include "shim/sync/port.hpp"

/// What each kind of emitter is told, as bytes. `rate` is in fields a second.
namespace stereoshim::protocol {

/// After connecting, and when the rate changes.
std::vector<Packet> greeting(EmitterChoice::Kind kind, double rate);

/// Once in each field.
Packet signal(EmitterChoice::Kind kind, Field field, double rate);

/// From the contents of NVIDIA's nvstusb.fw. Throws if they are not firmware.
std::vector<Packet> firmware(std::span<const std::uint8_t> file);

}  // namespace stereoshim::protocol
