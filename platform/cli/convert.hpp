#pragma once

#include "platform/cli/command_line.hpp"

namespace stereoshim::cli {

/// `stereoshim convert`. Throws Failure, and then has written nothing.
void convert_picture(const CommandLine& line, Settings settings);

}  // namespace stereoshim::cli
