#pragma once

#include "platform/cli/command_line.hpp"
#include "platform/cli/launch.hpp"

/// The commands that run a program only until it has drawn something.
namespace stereoshim::cli {

/// Throws Failure if the goal is not reached.
void run_until(const Goal& goal, Command command);

/// Prints the report, for which the card program opens a small black window.
void run_doctor(Command card);

}  // namespace stereoshim::cli
