#pragma once

#include <string>

#include "platform/card/window.hpp"

namespace stereoshim::card {

/// Shows a known pair, for the output side-by-side, and reads it from the screen. The verdict
/// starts with the word right, wrong or unknown.
std::string try_known_pair(GlWindow& window);

}  // namespace stereoshim::card
