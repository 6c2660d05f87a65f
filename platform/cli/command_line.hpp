#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/cli/check.hpp"
#include "shim/settings/resolve.hpp"

namespace stereoshim::cli {

/// What `run` waits for before it ends the program. Whichever comes first counts.
struct Goal {
    std::optional<int> frames;
    std::optional<double> seconds;
    std::filesystem::path snapshot;
    double timeout = 20;  ///< In seconds without a new stereo frame.

    [[nodiscard]] bool is_set() const { return frames || seconds; }
};

struct CommandLine {
    enum class Verb {
        run,
        settings,
        reference,
        setup,
        shortcut,
        desktop,
        calibrate,
        doctor,
        check,
        view,
        convert,
        ctl
    };

    Verb verb = Verb::run;
    SettingSources sources;
    std::vector<std::string> program;  ///< PROGRAM and its arguments as given, or the files.
    bool is_short_form = false;        ///< It is `run`, with other defaults.
    bool removes = false;              ///< The shortcut.
    bool offscreen = false;
    bool report = false;  ///< The doctor adds what a bug report needs.
    Goal goal;
    CheckOrder check;
    std::optional<int> process;  ///< The one that ctl talks to.
    std::optional<int> window;
    std::vector<std::string> request;  ///< What ctl asks of it.

    [[nodiscard]] bool shows_card() const { return verb == Verb::setup || verb == Verb::calibrate; }
    /// Whether the program to run is our own.
    [[nodiscard]] bool is_ours() const { return shows_card() || verb == Verb::view; }
};

/// Empty if the arguments only asked for help or the version, which has then been printed.
/// Throws Failure for bad usage.
std::optional<CommandLine> parse_command_line(std::vector<std::string> arguments);

}  // namespace stereoshim::cli
