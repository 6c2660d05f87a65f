#include "platform/frontend/wgl/frame_hooks.hpp"

#include <algorithm>

#include "platform/frontend/wgl/stereo_windows.hpp"
#include "shim/host/advice.hpp"
#include "shim/session/frames.hpp"

namespace stereoshim::hooks {

using namespace win32;

namespace {

/// Null where the driver draws and swaps by itself.
std::shared_ptr<Session> session_of(HDC dc) {
    const KeepLastError keep;
    return session_in_use(StereoWindows::find(WindowFromDC(dc)));
}

/// False if the driver must swap its own window.
bool swap_in_stereo(HDC dc, const Command& driver_swap) {
    const KeepLastError keep;
    settle_offscreen();
    if (const auto session = session_of(dc)) return swap_buffers(*session, driver_swap);
    if (WindowFromDC(dc)) advice::note_frame(advice::Frame::in_mono_window);
    return false;
}

}  // namespace

BOOL swap(Driver<BOOL(HDC)> driver, HDC dc) {
    return swap_in_stereo(dc, [&] { driver(dc); }) || driver(dc);
}

BOOL swap_layers(Driver<BOOL(HDC, UINT)> driver, HDC dc, UINT planes) {
    const auto swap_main_plane = [&] { driver(dc, WGL_SWAP_MAIN_PLANE); };
    if (!(planes & WGL_SWAP_MAIN_PLANE) || !swap_in_stereo(dc, swap_main_plane))
        return driver(dc, planes);
    return planes == WGL_SWAP_MAIN_PLANE || driver(dc, planes & ~WGL_SWAP_MAIN_PLANE);
}

DWORD swap_several(Driver<DWORD(UINT, const WGLSWAP*)> driver, UINT count, const WGLSWAP* swaps) {
    const auto is_ours = [](const WGLSWAP& each) { return session_of(each.hdc) != nullptr; };
    if (!swaps || count > WGL_SWAPMULTIPLE_MAX || std::none_of(swaps, swaps + count, is_ours)) {
        return driver(count, swaps);
    }

    DWORD succeeded = 0;  // One bit for each.
    for (UINT index = 0; index < count; ++index) {
        const UINT planes = swaps[index].uiFlags ? swaps[index].uiFlags : WGL_SWAP_MAIN_PLANE;
        if (swap_layers(wgl::SwapLayerBuffers, swaps[index].hdc, planes)) succeeded |= 1U << index;
    }
    return succeeded;
}

BOOL set_swap_interval(Driver<BOOL(int)> driver, int interval) {
    if (!driver(interval)) return FALSE;
    set_current_swap_interval(interval);
    return TRUE;
}

}  // namespace stereoshim::hooks
