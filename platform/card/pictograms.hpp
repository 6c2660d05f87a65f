#pragma once

#include <functional>

#include "platform/card/gui.hpp"

/// Small pictures of equipment, each 120 x 80 units around the middle that it is given.
namespace stereoshim::card {

using Pictogram = std::function<void(Gui&, Point)>;

Pictogram glasses(ImU32 left_lens, ImU32 right_lens);
Pictogram shutters();
/// A monitor that shows where the output puts each eye.
Pictogram screen(Output output);

}  // namespace stereoshim::card
