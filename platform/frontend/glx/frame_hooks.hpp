#pragma once

#include <cstdint>

#include "platform/wsi/x11/libraries.hpp"
#include "shim/hooks/entry_point.hpp"
#include "shim/session/frames.hpp"

/// Showing frames, and pacing them.
namespace stereoshim::hooks {

void swap(Driver<void(Display*, GLXDrawable)> driver, Display* display, GLXDrawable drawable);
void swap_part(Driver<void(Display*, GLXDrawable, int, int, int, int)> driver, Display* display,
               GLXDrawable drawable, int x, int y, int width, int height);
void wait_for_gl(Driver<void()> driver);

void set_swap_interval(Driver<void(Display*, GLXDrawable, int)> driver, Display* display,
                       GLXDrawable drawable, int interval);

/// For the current drawable.
template <class Interval>
int set_swap_interval(Driver<int(Interval)> driver, Interval interval) {
    const int status = driver(interval);
    if (status == Success) set_current_swap_interval(static_cast<int>(interval));
    return status;
}

/// GLX_OML_sync_control. The driver does not see every swap, so we keep that count.
using Count = std::int64_t;
Count swap_at_refresh(Driver<Count(Display*, GLXDrawable, Count, Count, Count)> driver,
                      Display* display, GLXDrawable drawable, Count refresh, Count divisor,
                      Count remainder);
Bool wait_for_swap(Driver<Bool(Display*, GLXDrawable, Count, Count*, Count*, Count*)> driver,
                   Display* display, GLXDrawable drawable, Count target, Count* time,
                   Count* refreshes, Count* swaps);
Bool get_counters(Driver<Bool(Display*, GLXDrawable, Count*, Count*, Count*)> driver,
                  Display* display, GLXDrawable drawable, Count* time, Count* refreshes,
                  Count* swaps);

}  // namespace stereoshim::hooks
