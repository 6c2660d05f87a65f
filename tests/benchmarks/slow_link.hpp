#pragma once

#include <chrono>
#include <string>

namespace stereoshim::benchmarks {

/// Starts a proxy on this machine's loopback address for the local X server in DISPLAY, and returns
/// the name of its display. It holds all data back for half of the round trip.
std::string open_slow_link(std::chrono::milliseconds round_trip);

}  // namespace stereoshim::benchmarks
