#pragma once

#include <memory>
#include <string>

#include "platform/wsi/x11/libraries.hpp"
#include "shim/present/presenter.hpp"

namespace stereoshim::x11 {

/// HOST:0 and HOST:0.1 are one server.
std::string server_name(Display* display);

/// Starts it unless GLX or EGL holds it already.
std::shared_ptr<Presenter> presenter_of(const std::string& server_name);

/// What the screen's GLX offers the presenter for windows of its own.
WindowTraits traits_of_screen(Display* display, int screen);

}  // namespace stereoshim::x11
