#pragma once

#include <string>

#include "shim/control/request.hpp"
#include "shim/present/view_set.hpp"

/// What the user can have a running program do.
namespace stereoshim::control {

/// A request of `stereoshim ctl`, on any thread but a presenter's. Returns the reply, or throws it.
std::string execute(Words request);

/// A hotkey, on the presenter's thread.
void press(Action action, ViewSet& views) noexcept;

}  // namespace stereoshim::control
