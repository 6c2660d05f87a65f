#pragma once

#include <cstdint>
#include <memory>

namespace stereoshim {

/// Memory that another process has too. It starts as zeros, and is unmapped with the last copy.
using SharedBytes = std::shared_ptr<std::uint8_t>;

}  // namespace stereoshim
