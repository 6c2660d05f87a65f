#pragma once

#include "platform/cli/command_line.hpp"
#include "platform/cli/launch.hpp"

namespace stereoshim::cli {

/// Tries this machine with the card's window, and prints what it finds. Returns the status.
int run_doctor(Command card, const CommandLine& line);

}  // namespace stereoshim::cli
