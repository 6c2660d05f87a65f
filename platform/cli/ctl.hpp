#pragma once

#include <optional>
#include <string>

#include "shim/control/request.hpp"

namespace stereoshim::cli {

/// Returns the reply. With no `process`, just one program must be running. Throws Failure.
std::string ask_program(std::optional<int> process, const control::Words& request);

}  // namespace stereoshim::cli
