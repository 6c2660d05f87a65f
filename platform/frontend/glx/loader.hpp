#pragma once

#include "shim/hooks/entry_point.hpp"

namespace stereoshim::x11 {

using hooks::find_entry_point;

/// Where the shared object that holds this address is loaded; null if there is none.
const void* object_base(const void* address);

/// Whether the address is in the GL library or a driver, whose own lookups we leave alone.
bool is_in_gl_library(const void* address);

/// What a lookup by the code at `caller` should give, where it found `real` without us.
void* substitute_entry_point(const char* name, void* real, const void* caller);

}  // namespace stereoshim::x11
