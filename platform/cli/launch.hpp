#pragma once

#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace stereoshim::cli {

/// Ends the command with a message and a status.
struct Failure : std::runtime_error {
    Failure(int status, const std::string& message) : std::runtime_error(message), status(status) {}
    int status;
};

/// The statuses that shells and `env` use for the same faults.
enum Status { bad_usage = 2, broken_installation = 125, cannot_execute = 126, not_found = 127 };

/// The launcher's own arguments in UTF-8, less its name.
std::vector<std::string> arguments(int argc, char** argv);

/// The file that a command names; empty if there is none.
std::filesystem::path find_program(const std::string& command);

/// Runs `command`, the last of the arguments, with the library inside and `variables` added to its
/// environment. Returns its status, unless the launcher can become the program.
int launch(std::vector<std::string> command, const std::map<std::string, std::string>& variables);

}  // namespace stereoshim::cli
