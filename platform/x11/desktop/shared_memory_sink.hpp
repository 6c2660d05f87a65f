#pragma once

#include <memory>

#include "platform/x11/libraries.hpp"
#include "shim/outputs/surface.hpp"

namespace stereoshim::x11 {

/// For a window whose pixels are BGRA. Null if the server cannot share memory with us.
std::unique_ptr<PixelSink> open_shared_memory_sink(xcb_connection_t* connection, Window window,
                                                   int depth);

}  // namespace stereoshim::x11
