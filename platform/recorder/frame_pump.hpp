#pragma once

#include "shim/capture/movie_link.hpp"

namespace stereoshim::recorder {

/// Passes pairs from the program to ffmpeg, until the movie or the program ends. Throws the cause
/// of a failure.
void pump_frames(MovieLink& link, const MovieOrder& order);

}  // namespace stereoshim::recorder
