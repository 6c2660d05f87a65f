#pragma once

#include <vector>

#include "platform/wsi/x11/connection.hpp"
#include "shim/layout/placement.hpp"

namespace stereoshim::x11 {

/// Lists them, and has the server tell of changes. Where it or this machine has no RandR, the
/// screen is the one monitor.
std::vector<Monitor> watch_monitors(const Connection& connection, int screen);

bool is_news_of_monitors(const Connection& connection, const xcb_generic_event_t& event);

}  // namespace stereoshim::x11
