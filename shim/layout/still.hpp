#pragma once

#include "shim/layout/layout.hpp"

/// Pictures for files, which have no window and no monitor.
namespace stereoshim {

/// For `settings.save_as`, which must be set. Most outputs have the size of one eye.
Layout still_layout(Settings settings, Size eye);

/// Stretches or shrinks it to any size.
Bitmap scaled(const ConstPixels& picture, Size size);

}  // namespace stereoshim
