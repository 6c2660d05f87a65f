#pragma once

#include <string>
#include <vector>

#include "shim/verdict/inspection.hpp"

namespace stereoshim::cli {

struct CheckOrder {
    std::vector<std::string> files;
    verdict::ParallaxRange range;
    bool as_json = false;
};

/// Prints a verdict on each snapshot, and returns the status of the worst.
int check_files(const CheckOrder& order);

}  // namespace stereoshim::cli
