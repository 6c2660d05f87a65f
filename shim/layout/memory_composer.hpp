#pragma once

#include <array>

#include "shim/layout/layout.hpp"
#include "shim/support/pixels.hpp"

namespace stereoshim {

/// Lays out two pictures of one size as GlComposer does, on the processor. `output` has the
/// layout's size.
void compose(const Layout& layout, const std::array<ConstPixels, 2>& eyes, const Pixels& output);

/// The same for `count` rows of the output. Sprites and fills are drawn whole.
void compose_rows(const Layout& layout, const std::array<ConstPixels, 2>& eyes,
                  const Pixels& output, int first, int count);

/// Turns RGBA into BGRA.
void swap_red_and_blue(const Pixels& picture);

}  // namespace stereoshim
