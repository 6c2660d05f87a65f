#pragma once

#include <algorithm>
#include <exception>
#include <span>
#include <string>
#include <string_view>

#include "shim/gl/api.hpp"
#include "shim/host/log.hpp"
#include "shim/support/guest_scope.hpp"

/// What the generated entry points are made of.
#ifdef _WIN32
// The system's headers declare these names as imports, so the module definition renames ours.
#define STEREOSHIM_ENTRY_POINT extern "C"
#define STEREOSHIM_ENTRY_NAME(name) stereoshim_##name
#else
#define STEREOSHIM_ENTRY_POINT extern "C" [[gnu::visibility("default")]]
#define STEREOSHIM_ENTRY_NAME(name) name
#endif

namespace stereoshim::hooks {

/// A handler's first parameter: the driver's function of the very name that the program called.
template <class Signature>
using Driver = const gl::Function<Signature>&;

struct EntryPoint {
    std::string_view name;
    void* address;
};

inline void* search(std::span<const EntryPoint> by_name, std::string_view name) {
    const auto found = std::ranges::lower_bound(by_name, name, {}, &EntryPoint::name);
    return found != by_name.end() && found->name == name ? found->address : nullptr;
}

/// Null if we do not hook that function.
void* find_entry_point(std::string_view name);

/// No exception reaches the program.
template <class Result>
Result contain(const std::exception& error) {
    log_once(error.what());
    return Result();
}

}  // namespace stereoshim::hooks
