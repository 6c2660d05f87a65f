#pragma once

/// A presenter must be out of the driver before exit handlers take the driver apart. Those run last
/// to first and drivers add theirs at any time, so a handler of ours cannot be sure to come first.
/// But the thread that calls exit destroys its thread-local objects before any handler runs.
namespace stereoshim::x11 {

/// Call when a presenter starts.
void halt_presenters_at_exit();

/// Call on each thread that hands pairs to a presenter.
void await_presenters_at_thread_exit();

}  // namespace stereoshim::x11
