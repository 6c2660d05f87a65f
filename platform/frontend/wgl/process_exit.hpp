#pragma once

/// ExitProcess kills all other threads before it tells any DLL. A presenter that dies inside the
/// driver keeps its locks, and the driver's clean-up then hangs. So we come first: among the exit
/// handlers of the C library's DLL, and between ExitProcess and the kernel's library.
namespace stereoshim::win32 {

/// Call once.
void halt_presenters_at_exit();

}  // namespace stereoshim::win32
