#pragma once

#include <functional>
#include <memory>

#include "shim/outputs/presenter.hpp"

/// Joins the user's keys and `stereoshim ctl` to the presenters of this process.
namespace stereoshim::control {

/// The first one also opens the channel.
std::shared_ptr<Presenter> start_presenter(std::unique_ptr<Desktop> desktop);

/// Runs `errand` on the thread of the oldest presenter, and waits until all have shown what it
/// changed. Throws what it threw. It may run after a wait has been given up, so it must own its
/// data.
void on_stage(const std::function<void(Stage&)>& errand);

}  // namespace stereoshim::control
