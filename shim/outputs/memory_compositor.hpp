#pragma once

#include <array>

#include "shim/outputs/layout.hpp"
#include "shim/support/pixels.hpp"

namespace stereoshim {

/// Lays out two pictures of one size as Compositor does, on the processor. `output` has the
/// layout's size, and all three have the same order of channels.
void compose(const Layout& layout, const std::array<ConstPixels, 2>& eyes, const Pixels& output,
             Channels channels = Channels::rgba);

}  // namespace stereoshim
