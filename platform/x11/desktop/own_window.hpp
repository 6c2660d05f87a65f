#pragma once

#include <memory>

#include "platform/x11/desktop/window_surface.hpp"

/// Windows of our own, which take no focus and no clicks. Null if the driver has no such config.
namespace stereoshim::x11 {

std::unique_ptr<Surface> open_overlay(XDesktop& desktop, int screen, const Rect& area, bool stereo);

/// A stereo child that fills `parent`, which is the surface of `program`.
std::unique_ptr<Surface> open_cover(WindowSurface& parent, ProgramWindow& program);

}  // namespace stereoshim::x11
