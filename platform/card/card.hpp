#pragma once

#include "shim/support/geometry.hpp"

/// The test card of `stereoshim calibrate`.
namespace stereoshim::card {

inline constexpr int card_width = 480;
inline constexpr int card_height = 300;

/// Draws both eyes into the back buffers.
void draw_card(Size window);

}  // namespace stereoshim::card
