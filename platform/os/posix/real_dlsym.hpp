#pragma once

/// The C library's dlsym, which the preloaded library's own stands in front of.
namespace stereoshim::posix {

using Dlsym = void* (*)(void*, const char*);

Dlsym next_dlsym();

/// RTLD_NEXT then means the objects after ours.
void* real_dlsym(void* handle, const char* name);

}  // namespace stereoshim::posix
