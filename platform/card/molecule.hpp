#pragma once

#include <array>

#include "shim/support/pixels.hpp"

namespace stereoshim::card {

/// The left and the right view of a small molecule in the chemist's usual colours, on black.
std::array<Bitmap, 2> draw_molecule(Size size);

}  // namespace stereoshim::card
