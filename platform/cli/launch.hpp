#pragma once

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

/// Becomes `command`, with the library inside and `variables` added to its environment.
[[noreturn]] void launch(std::vector<std::string> command,
                         const std::map<std::string, std::string>& variables);

}  // namespace stereoshim::cli
