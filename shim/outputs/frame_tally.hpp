#pragma once

#include "shim/buffers/eye_pair.hpp"

namespace stereoshim {

/// For a launcher that waits for frames: counts a pair that has just been shown, and saves the one
/// that was asked for. It runs on the program's thread, which may exit right afterwards.
void tally(const EyePair& pair);

}  // namespace stereoshim
