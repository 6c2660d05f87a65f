#pragma once

#include <array>

#include "shim/layout/eye_rows.hpp"
#include "shim/layout/layout.hpp"
#include "shim/support/pixels.hpp"

namespace stereoshim {

/// Displays take BGRA, and all else RGBA. With `bgr`, alpha is 1 whatever the eyes hold.
enum class ChannelOrder { rgba, bgra, bgr };

/// Lays out two pictures of one size as GlComposer does, on the processor. `output` has the
/// layout's size.
void compose(const Layout& layout, const std::array<ConstPixels, 2>& eyes, const Pixels& output,
             ChannelOrder order = ChannelOrder::rgba);

/// The same for `count` rows of the output. Sprites and fills are drawn whole.
void compose_rows(const Layout& layout, const std::array<EyeRows*, 2>& eyes, const Pixels& output,
                  ChannelOrder order, int first, int count);

/// The two steps of that. The second draws the sprites and fills of all rows.
void compose_panes(const Layout& layout, const std::array<EyeRows*, 2>& eyes, const Pixels& output,
                   ChannelOrder order, int first, int count);
void decorate(const Layout& layout, const Pixels& output, ChannelOrder order);

}  // namespace stereoshim
