#pragma once

#include "shim/support/pixels.hpp"
#include "stereoshim/offscreen.h"

namespace stereoshim::optics {

/// Measures the parallax of a finished pair, by finding the corners in an area of the left eye
/// again in the right. A corner that is hidden there, or that looks like another, is left out.
StereoshimMeasurement measure(const ConstPixels& left, const ConstPixels& right, const Rect& area);

}  // namespace stereoshim::optics
