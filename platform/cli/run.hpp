#pragma once

#include <optional>

#include "platform/cli/command_line.hpp"
#include "platform/cli/launch.hpp"
#include "platform/cli/profiles.hpp"

/// From a command line to a running program.
namespace stereoshim::cli {

struct Preparation {
    ResolvedSettings settings;
    std::optional<Profile> profile;
};

/// Finds the program's profile, and gives the line's sources their defaults.
Preparation prepare(CommandLine& line);

/// For `run`, the short form, `setup`, `calibrate` and `view`. Returns the status.
int run(const CommandLine& line, const Preparation& prepared);

Command card_command();

}  // namespace stereoshim::cli
