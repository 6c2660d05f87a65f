#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

/// The servers that tests and benchmarks start. Each ends with the process that started it.
namespace stereoshim::test {

/// These set DISPLAY, and return the server's process.
pid_t start_xvfb(const std::vector<std::string>& options);
/// Xorg's dummy driver. Its RandR outputs are DUMMY0, DUMMY1 and so on.
pid_t start_xorg(const std::string& folder);
/// Rootless, under a headless Weston.
pid_t start_xwayland(const std::string& folder);

/// Has GL use llvmpipe, softpipe, zink or virgl from now on. Call it before any use of GL.
void choose_driver(const std::string& name);

}  // namespace stereoshim::test
