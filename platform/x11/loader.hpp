#pragma once

#include <string_view>

namespace stereoshim::hooks {

/// Generated from hooks.txt. Null if we do not hook that function.
void* find_glx_entry_point(std::string_view name);

}  // namespace stereoshim::hooks

namespace stereoshim::x11 {

/// The C library's dlsym, which ours stands in front of.
void* real_dlsym(void* handle, const char* name);

/// Our GL or GLX function of this name, or null.
void* find_entry_point(std::string_view name);

/// Where the shared object that holds this address is loaded; null if there is none.
const void* object_base(const void* address);

/// Whether the address is in the GL library or a driver, whose own lookups we leave alone.
bool is_in_gl_library(const void* address);

/// What a lookup by the code at `caller` should give, where it found `real` without us.
void* substitute_entry_point(const char* name, void* real, const void* caller);

}  // namespace stereoshim::x11
