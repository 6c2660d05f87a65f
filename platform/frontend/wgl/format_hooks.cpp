#include "platform/frontend/wgl/format_hooks.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "platform/frontend/wgl/stereo_windows.hpp"

namespace stereoshim::hooks {

using namespace win32;

namespace {

/// An attribute list of WGL_ARB_pixel_format, with WGL_STEREO_ARB taken out into `stereo`.
template <class Value>
std::vector<Value> without_stereo(const Value* attributes, std::optional<bool>& stereo) {
    std::vector<Value> rest;
    for (const Value* pair = attributes; pair && pair[0] != 0; pair += 2) {
        if (pair[0] == WGL_STEREO_ARB) {
            stereo = pair[1] != 0;
        } else {
            rest.insert(rest.end(), pair, pair + 2);
        }
    }
    rest.push_back(0);
    return rest;
}

/// ChoosePixelFormat may overlook the accumulation buffer, as Wine's does. This finds the same
/// format with one.
int with_accumulation(HDC dc, int chosen) {
    const auto all_else = [](const PIXELFORMATDESCRIPTOR& format) {
        constexpr DWORD flags =
            PFD_DOUBLEBUFFER | PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_GENERIC_FORMAT;
        return std::tuple(format.dwFlags & flags, format.iPixelType, format.cColorBits,
                          format.cRedBits, format.cAlphaBits, format.cDepthBits,
                          format.cStencilBits);
    };
    PIXELFORMATDESCRIPTOR model{};
    const int count = wgl::DescribePixelFormat(dc, chosen, sizeof model, &model);
    for (int real = 1; real <= count && !model.cAccumBits; ++real) {
        PIXELFORMATDESCRIPTOR format{};
        wgl::DescribePixelFormat(dc, real, sizeof format, &format);
        if (format.cAccumBits && all_else(format) == all_else(model)) return real;
    }
    return chosen;
}

}  // namespace

int choose_format(Driver<int(HDC, const PIXELFORMATDESCRIPTOR*)> driver, HDC dc,
                  const PIXELFORMATDESCRIPTOR* wanted) {
    constexpr DWORD deciding = PFD_STEREO | PFD_STEREO_DONTCARE | PFD_DRAW_TO_BITMAP;
    if (!wanted || (wanted->dwFlags & deciding) != PFD_STEREO) return driver(dc, wanted);

    const PixelFormats& formats = PixelFormats::of(dc);
    formats.note_request();
    PIXELFORMATDESCRIPTOR mono = *wanted;
    mono.dwFlags &= ~PFD_STEREO;
    int real = driver(dc, &mono);
    if (mono.cAccumBits || mono.cAccumRedBits) real = with_accumulation(dc, real);
    const int stereo = formats.stereo_number_of(real);
    return stereo ? stereo : driver(dc, wanted);
}

int describe_format(Driver<int(HDC, int, UINT, PIXELFORMATDESCRIPTOR*)> driver, HDC dc, int number,
                    UINT bytes, PIXELFORMATDESCRIPTOR* description) {
    const PixelFormats& formats = PixelFormats::of(dc);
    const auto format = formats.look_up(number);
    const int count = driver(dc, format.real, bytes, description);
    if (!count) return 0;
    const bool has_flags = description && bytes >= offsetof(PIXELFORMATDESCRIPTOR, iPixelType);
    if (format.stereo && has_flags) description->dwFlags |= PFD_STEREO;
    return count + formats.twin_count();
}

int get_format(Driver<int(HDC)> driver, HDC dc) {
    const int real = driver(dc);
    if (!real) return 0;
    const KeepLastError keep;
    const int stereo = StereoWindows::get().format_number_of(WindowFromDC(dc));
    return stereo ? stereo : PixelFormats::of(dc).number_of(real);
}

BOOL set_format(Driver<BOOL(HDC, int, const PIXELFORMATDESCRIPTOR*)> driver, HDC dc, int number,
                const PIXELFORMATDESCRIPTOR* description) {
    const auto format = PixelFormats::of(dc).look_up(number);
    HWND window = WindowFromDC(dc);
    // A window keeps its first format, and the driver cannot tell a twin from its original.
    if (window && wgl::GetPixelFormat(dc) == format.for_window &&
        get_format(wgl::GetPixelFormat, dc) != number) {
        SetLastError(ERROR_INVALID_PIXEL_FORMAT);
        return FALSE;
    }
    PIXELFORMATDESCRIPTOR real{};
    if (format.has_stand_in &&
        wgl::DescribePixelFormat(dc, format.for_window, sizeof real, &real)) {
        description = &real;
    }
    if (!driver(dc, format.for_window, description)) return FALSE;

    const KeepLastError keep;
    if (!window || !format.has_stand_in) return TRUE;
    // If the program came straight to us, GDI may not know of the format yet.
    if (!GetPixelFormat(dc)) SetPixelFormat(dc, format.for_window, description);
    StereoWindows::get().add(window, number, format.stereo);
    return TRUE;
}

BOOL choose_formats(Driver<BOOL(HDC, const int*, const FLOAT*, UINT, int*, UINT*)> driver, HDC dc,
                    const int* integers, const FLOAT* floats, UINT capacity, int* numbers,
                    UINT* count) {
    if (!numbers || !count) return driver(dc, integers, floats, capacity, numbers, count);
    const PixelFormats& formats = PixelFormats::of(dc);
    std::optional<bool> stereo;
    const std::vector<int> other_integers = without_stereo(integers, stereo);
    const std::vector<FLOAT> other_floats = without_stereo(floats, stereo);
    if (stereo == true) formats.note_request();

    constexpr UINT more_than_any_driver_has = 4096;
    std::vector<int> found(more_than_any_driver_has);
    if (!driver(dc, other_integers.data(), other_floats.data(), more_than_any_driver_has,
                found.data(), count)) {
        return FALSE;
    }
    found.resize(std::min(*count, more_than_any_driver_has));

    // If the program leaves stereo open, the mono formats come first.
    std::vector<int> offered;
    for (const int real : found) {
        if (stereo != true) offered.push_back(formats.number_of(real));
    }
    for (const int real : found) {
        const int number = formats.stereo_number_of(real);
        if (number && stereo != false && std::ranges::count(offered, number) == 0)
            offered.push_back(number);
    }
    *count = std::min(static_cast<UINT>(offered.size()), capacity);
    std::copy_n(offered.begin(), *count, numbers);
    return TRUE;
}

}  // namespace stereoshim::hooks
