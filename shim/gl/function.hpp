#pragma once

#include "shim/support/lazy_function.hpp"

#ifdef _WIN32
#define GLAPIENTRY __stdcall
#else
#define GLAPIENTRY
#endif

namespace stereoshim::gl {

/// The function of this name that the program would reach without us. Each platform defines it.
FoundFunction find_in_driver(const char* name);

template <class Signature>
using Function = LazyFunction<Signature, find_in_driver>;

}  // namespace stereoshim::gl
