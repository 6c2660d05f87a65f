#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <type_traits>

/// For calls that we make later than the program did.
namespace stereoshim::hooks {

/// An argument in a form that outlives the call.
template <class Value>
Value kept(Value value) {
    return value;
}
template <class Value, std::size_t Count>
std::array<Value, Count> kept(std::span<const Value, Count> values) {
    std::array<Value, Count> copy{};
    std::copy(values.begin(), values.end(), copy.begin());
    return copy;
}

/// An argument as the driver takes it.
template <class Value>
auto passed(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return value;
    } else {
        return value.data();
    }
}

}  // namespace stereoshim::hooks
