#pragma once

#include <memory>

#include "shim/present/desktop.hpp"

namespace stereoshim::win32 {

/// A process has just one. A WindowId is an HWND.
std::unique_ptr<Desktop> make_desktop();

}  // namespace stereoshim::win32
