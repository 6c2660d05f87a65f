#pragma once

#include "shim/hooks/entry_point.hpp"

namespace stereoshim::x11 {

using hooks::find_entry_point;

/// Where the shared object that holds this address is loaded; null if there is none.
const void* object_base(const void* address);

/// Whether the name of the file that holds the address starts with one of these.
bool is_in_library(const void* address, std::initializer_list<std::string_view> prefixes);

/// Whether the address is in the GL library or a driver, whose own lookups we leave alone.
bool is_in_gl_library(const void* address);

/// What a lookup by the code at `caller` should give, where it found `real` without us.
void* substitute_entry_point(const char* name, void* real, const void* caller);

}  // namespace stereoshim::x11

namespace stereoshim::hooks {

/// Inlined into the entry point, so that the return address is in the code that is asking.
template <class Address, class Letter>
[[gnu::always_inline]] inline Address get_proc_address(Driver<Address(const Letter*)> driver,
                                                       const Letter* name) {
    if (!name) return driver(name);
    return reinterpret_cast<Address>(x11::substitute_entry_point(
        reinterpret_cast<const char*>(name), reinterpret_cast<void*>(driver(name)),
        __builtin_return_address(0)));
}

}  // namespace stereoshim::hooks
