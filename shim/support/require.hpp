#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <stdexcept>

namespace stereoshim {

/// For a caller's arguments.
inline void require(bool holds, const char* otherwise) {
    if (!holds) throw std::invalid_argument(otherwise);
}

inline bool are_finite(std::initializer_list<double> numbers) {
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

}  // namespace stereoshim
