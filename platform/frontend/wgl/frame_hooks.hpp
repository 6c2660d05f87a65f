#pragma once

#include "platform/wsi/win32/system_gl.hpp"
#include "shim/hooks/entry_point.hpp"

/// Showing frames, and pacing them.
namespace stereoshim::hooks {

BOOL swap(Driver<BOOL(HDC)> driver, HDC dc);
BOOL swap_layers(Driver<BOOL(HDC, UINT)> driver, HDC dc, UINT planes);
DWORD swap_several(Driver<DWORD(UINT, const WGLSWAP*)> driver, UINT count, const WGLSWAP* swaps);
BOOL set_swap_interval(Driver<BOOL(int)> driver, int interval);

}  // namespace stereoshim::hooks
