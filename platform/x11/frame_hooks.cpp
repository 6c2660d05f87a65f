#include "platform/x11/frame_hooks.hpp"

#include <algorithm>

#include "platform/x11/registry.hpp"
#include "shim/hooks/drawing.hpp"
#include "shim/host/advice.hpp"

namespace stereoshim::hooks {

using namespace x11;

namespace {

/// Null where the driver draws and swaps by itself.
std::shared_ptr<StandIn> stand_in_of(Display* display, GLXDrawable drawable) {
    if (!display) return nullptr;
    auto stand_in = Registry::get().server_of(display)->find_stand_in(drawable);
    return stand_in && stand_in->is_used() ? stand_in : nullptr;
}

}  // namespace

void swap(Driver<void(Display*, GLXDrawable)> driver, Display* display, GLXDrawable drawable) {
    const auto stand_in = stand_in_of(display, drawable);
    if (!stand_in) advice::note_frame(advice::Frame::in_mono_window);
    if (!stand_in || !swap_buffers(*stand_in)) driver(display, drawable);
}

void swap_part(Driver<void(Display*, GLXDrawable, int, int, int, int)> driver, Display* display,
               GLXDrawable drawable, int x, int y, int width, int height) {
    const auto stand_in = stand_in_of(display, drawable);
    if (!stand_in || !copy_sub_buffer(*stand_in, {x, y, width, height})) {
        driver(display, drawable, x, y, width, height);
    }
}

void wait_for_gl(Driver<void()> driver) { finish(driver); }

void set_swap_interval(Driver<void(Display*, GLXDrawable, int)> driver, Display* display,
                       GLXDrawable drawable, int interval) {
    driver(display, drawable, interval);
    if (display) Registry::get().server_of(display)->set_swap_interval(drawable, interval);
}

Count swap_at_refresh(Driver<Count(Display*, GLXDrawable, Count, Count, Count)> driver,
                      Display* display, GLXDrawable drawable, Count refresh, Count divisor,
                      Count remainder) {
    const auto stand_in = stand_in_of(display, drawable);
    if (!stand_in) return driver(display, drawable, refresh, divisor, remainder);
    // A swap takes effect at the refresh after the one that it is made in.
    Count ignored = 0;
    const Count earlier = divisor > 0 ? (remainder + divisor - 1) % divisor : remainder;
    if (!glx::WaitForMscOML(display, drawable, std::max<Count>(refresh - 1, 0), divisor, earlier,
                            &ignored, &ignored, &ignored)) {
        return -1;
    }
    return swap_buffers(*stand_in) ? stand_in->swaps()
                                   : driver(display, drawable, refresh, divisor, remainder);
}

Bool wait_for_swap(Driver<Bool(Display*, GLXDrawable, Count, Count*, Count*, Count*)> driver,
                   Display* display, GLXDrawable drawable, Count target, Count* time,
                   Count* refreshes, Count* swaps) {
    const auto stand_in = stand_in_of(display, drawable);
    if (!stand_in) return driver(display, drawable, target, time, refreshes, swaps);
    stand_in->drawable().wait_until_shown();
    return get_counters(glx::GetSyncValuesOML, display, drawable, time, refreshes, swaps);
}

Bool get_counters(Driver<Bool(Display*, GLXDrawable, Count*, Count*, Count*)> driver,
                  Display* display, GLXDrawable drawable, Count* time, Count* refreshes,
                  Count* swaps) {
    if (!driver(display, drawable, time, refreshes, swaps)) return False;
    if (const auto stand_in = stand_in_of(display, drawable)) *swaps = stand_in->swaps();
    return True;
}

}  // namespace stereoshim::hooks
