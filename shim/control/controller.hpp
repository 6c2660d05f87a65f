#pragma once

#include <functional>
#include <memory>

#include "shim/present/presenter.hpp"

/// Joins the user's keys and `stereoshim ctl` to the presenters of this process.
namespace stereoshim::control {

/// The first one also opens the channel.
std::shared_ptr<Presenter> start_presenter(std::unique_ptr<Desktop> desktop);

/// Runs `task` on the thread of the oldest presenter, and waits until all have shown what it
/// changed. Throws what it threw. It may run after a wait has been given up, so it must own its
/// data.
void with_views(const std::function<void(ViewSet&)>& task);
/// The same on the thread of each presenter in turn.
void with_each_display(const std::function<void(ViewSet&)>& task);

/// Finishes what is being saved, and has all presenters leave the driver for good.
void halt_presenters() noexcept;
/// Ends all our threads, because the program has none left.
void end_threads();
/// Waits until the presenters have done what the pairs so far have asked of them.
void await_idle_presenters() noexcept;

}  // namespace stereoshim::control
