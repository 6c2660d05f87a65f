#pragma once

/// The window of `stereoshim setup` and `stereoshim calibrate`.
namespace stereoshim::card {

enum class Start { with_questions, with_trials };

/// Returns when the user has closed it.
void run_setup(Start start);

}  // namespace stereoshim::card
