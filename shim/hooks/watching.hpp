#pragma once

#include "shim/session/dispatcher.hpp"

/// What entry points do first, so that we may hold primitives back and need not ask for state.
namespace stereoshim::hooks {

void end_open_run() noexcept;

/// Draws the primitives that are held back, before a call that could change or see them.
inline void end_run() noexcept {
    if (Dispatcher::is_watching_vertices()) end_open_run();
}

/// `kinds` are those of KnownState.
void note_change(unsigned kinds) noexcept;

}  // namespace stereoshim::hooks
