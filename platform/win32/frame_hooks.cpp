#include "platform/win32/frame_hooks.hpp"

#include <algorithm>

#include "platform/win32/registry.hpp"
#include "shim/buffers/frames.hpp"
#include "shim/host/advice.hpp"

namespace stereoshim::hooks {

using namespace win32;

namespace {

/// Null where the driver draws and swaps by itself.
std::shared_ptr<StandIn> stand_in_of(HDC dc) {
    const KeepLastError keep;
    auto stand_in = Registry::get().find_stand_in(WindowFromDC(dc));
    return stand_in && stand_in->is_used() ? stand_in : nullptr;
}

/// False if the driver must swap.
bool swapped(HDC dc) {
    const KeepLastError keep;
    if (const auto stand_in = stand_in_of(dc)) return swap_buffers(*stand_in);
    if (WindowFromDC(dc)) advice::note_frame(advice::Frame::in_mono_window);
    return false;
}

}  // namespace

BOOL swap(Driver<BOOL(HDC)> driver, HDC dc) { return swapped(dc) || driver(dc); }

BOOL swap_layers(Driver<BOOL(HDC, UINT)> driver, HDC dc, UINT planes) {
    if (!(planes & WGL_SWAP_MAIN_PLANE) || !swapped(dc)) return driver(dc, planes);
    return planes == WGL_SWAP_MAIN_PLANE || driver(dc, planes & ~WGL_SWAP_MAIN_PLANE);
}

DWORD swap_several(Driver<DWORD(UINT, const WGLSWAP*)> driver, UINT count, const WGLSWAP* swaps) {
    const auto is_ours = [](const WGLSWAP& each) { return stand_in_of(each.hdc) != nullptr; };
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
