#pragma once

#include <memory>

#include "shim/present/surface.hpp"

namespace stereoshim::win32 {

/// A window above all others that takes no focus and no clicks. It belongs to the calling thread.
/// Null if the driver has no such format.
std::unique_ptr<OwnSurface> open_overlay(const Rect& area, bool stereo);

}  // namespace stereoshim::win32
