#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shim/settings/resolve.hpp"

namespace stereoshim::cli {

struct CommandLine {
    enum class Verb { run, settings, reference };

    Verb verb = Verb::run;
    SettingSources sources;
    std::vector<std::string> program;  ///< PROGRAM and its arguments, exactly as given.
};

/// Empty if the arguments only asked for help or the version, which has then been printed.
/// Throws Failure for bad usage.
std::optional<CommandLine> parse_command_line(const std::vector<std::string>& arguments);

}  // namespace stereoshim::cli
