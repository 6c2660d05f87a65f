#pragma once

/// How the C API gets a stand-in framebuffer for an EGL context from the library that holds the
/// hooks. Programs do not call these. The two libraries may differ in age, so they never change.
extern "C" {
// NOLINTBEGIN(readability-identifier-naming): GL's way to name an extension
/// Null if memory has run out.
[[gnu::visibility("default")]] void* glCreateStandInSTEREOSHIM(int width, int height) noexcept;
/// Call the first after the context has become current, and the second before it is released.
[[gnu::visibility("default")]] void glEnterStandInSTEREOSHIM(void* handle) noexcept;
[[gnu::visibility("default")]] void glLeaveStandInSTEREOSHIM(void* handle) noexcept;
[[gnu::visibility("default")]] void glDeleteStandInSTEREOSHIM(void* handle) noexcept;
// NOLINTEND(readability-identifier-naming)
}
