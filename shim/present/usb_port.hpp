#pragma once

#include <filesystem>
#include <memory>

#include "shim/timing/port.hpp"

namespace stereoshim {

/// NVIDIA's 3D Vision emitter, given `firmware` if it has none. Throws with the cause and its
/// remedy.
std::unique_ptr<Port> open_3d_vision(const Devices& devices, const std::filesystem::path& firmware);

/// Whether one is plugged in, without opening it. Throws if libusb is missing.
bool has_3d_vision(const Devices& devices);

}  // namespace stereoshim
