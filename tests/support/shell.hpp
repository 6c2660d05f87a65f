#pragma once

#include <string>

namespace stereoshim::test {

struct Outcome {
    int status = 0;  ///< Minus the signal's number, if one ended it.
    std::string out;
    std::string err;
};

/// Runs a script in a user's plain environment, where `stereoshim` and the probes are on PATH and
/// $PROBES is the folder of the latter.
Outcome shell(const std::string& script);

}  // namespace stereoshim::test
