#pragma once

#include "platform/wsi/win32/system_gl.hpp"
#include "shim/hooks/entry_point.hpp"

/// Making, sharing, binding and deleting contexts.
namespace stereoshim::hooks {

HGLRC create_context(Driver<HGLRC(HDC)> driver, HDC dc);
HGLRC create_context(Driver<HGLRC(HDC, int)> driver, HDC dc, int layer);
HGLRC create_context(Driver<HGLRC(HDC, HGLRC, const int*)> driver, HDC dc, HGLRC share,
                     const int* attributes);
BOOL delete_context(Driver<BOOL(HGLRC)> driver, HGLRC handle);
BOOL share_lists(Driver<BOOL(HGLRC, HGLRC)> driver, HGLRC source, HGLRC joiner);

BOOL make_current(Driver<BOOL(HDC, HGLRC)> driver, HDC dc, HGLRC handle);
BOOL make_current(Driver<BOOL(HDC, HDC, HGLRC)> driver, HDC draw, HDC read, HGLRC handle);

BOOL use_font(Driver<BOOL(HDC, DWORD, DWORD, DWORD)> driver, HDC dc, DWORD first, DWORD count,
              DWORD list);
BOOL use_font(Driver<BOOL(HDC, DWORD, DWORD, DWORD, FLOAT, FLOAT, int, GLYPHMETRICSFLOAT*)> driver,
              HDC dc, DWORD first, DWORD count, DWORD list, FLOAT deviation, FLOAT extrusion,
              int format, GLYPHMETRICSFLOAT* metrics);

PROC get_proc_address(Driver<PROC(LPCSTR)> driver, LPCSTR name);

}  // namespace stereoshim::hooks
