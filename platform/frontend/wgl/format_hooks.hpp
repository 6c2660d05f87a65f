#pragma once

#include <algorithm>

#include "platform/frontend/wgl/pixel_formats.hpp"
#include "shim/hooks/entry_point.hpp"

/// Choosing, describing and setting pixel formats.
namespace stereoshim::hooks {

int choose_format(Driver<int(HDC, const PIXELFORMATDESCRIPTOR*)> driver, HDC dc,
                  const PIXELFORMATDESCRIPTOR* wanted);
int describe_format(Driver<int(HDC, int, UINT, PIXELFORMATDESCRIPTOR*)> driver, HDC dc, int number,
                    UINT bytes, PIXELFORMATDESCRIPTOR* description);
int get_format(Driver<int(HDC)> driver, HDC dc);
BOOL set_format(Driver<BOOL(HDC, int, const PIXELFORMATDESCRIPTOR*)> driver, HDC dc, int number,
                const PIXELFORMATDESCRIPTOR* description);
BOOL choose_formats(Driver<BOOL(HDC, const int*, const FLOAT*, UINT, int*, UINT*)> driver, HDC dc,
                    const int* integers, const FLOAT* floats, UINT capacity, int* numbers,
                    UINT* count);

template <class Int, class Value>
BOOL get_format_attributes(Driver<BOOL(HDC, int, int, UINT, Int*, Value*)> driver, HDC dc,
                           int number, int layer, UINT count, Int* names, Value* values) {
    const auto& formats = win32::PixelFormats::of(dc);
    const auto format = formats.look_up(number);
    if (!driver(dc, format.real, layer, count, names, values)) {
        // Some drivers know fewer formats than GDI. A program must get past those to the twins.
        Int asked = WGL_NUMBER_PIXEL_FORMATS_ARB;
        Value known = 0;
        if (format.real > formats.gdi_count() || !driver(dc, 1, 0, 1, &asked, &known) ||
            format.real <= known)
            return FALSE;
        std::fill_n(values, count, Value());
    }
    for (UINT index = 0; index < count; ++index) {
        if (names[index] == WGL_NUMBER_PIXEL_FORMATS_ARB) {
            values[index] = static_cast<Value>(std::max<int>(values[index], formats.gdi_count()) +
                                               formats.twin_count());
        }
        if (names[index] == WGL_STEREO_ARB && format.stereo && layer == 0) values[index] = TRUE;
        if (names[index] == WGL_DRAW_TO_PBUFFER_ARB && format.is_twin) values[index] = FALSE;
    }
    return TRUE;
}

template <class Result, class... Args>
Result with_real_format(Driver<Result(HDC, int, Args...)> driver, HDC dc, int number,
                        Args... args) {
    return driver(dc, win32::PixelFormats::of(dc).look_up(number).real, args...);
}

}  // namespace stereoshim::hooks
