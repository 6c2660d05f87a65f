#include "platform/frontend/glx/frame_hooks.hpp"

#include <algorithm>

#include "platform/frontend/glx/displays.hpp"
#include "platform/frontend/glx/offscreen.hpp"
#include "platform/frontend/x11/process_exit.hpp"
#include "shim/hooks/drawing.hpp"
#include "shim/host/advice.hpp"

namespace stereoshim::hooks {

using namespace x11;

namespace {

/// Null where the driver draws and swaps by itself.
std::shared_ptr<Session> session_of(Display* display, GLXDrawable drawable) {
    return display ? session_in_use(server_of(display)->drawables.find(drawable)) : nullptr;
}

/// False if the driver must swap its own window.
bool swap_in_stereo(Session& session, Display* display, const Command& driver_swap) {
    await_presenters_at_thread_exit();
    xlib::Flush(display);  // Programs count on a swap for this, and the driver's may be skipped.
    return swap_buffers(session, driver_swap);
}

}  // namespace

void swap(Driver<void(Display*, GLXDrawable)> driver, Display* display, GLXDrawable drawable) {
    if (const auto offscreen = current_offscreen()) {
        settle_offscreen();
        swap_buffers(*offscreen->session(), [] {});
        return;
    }
    const auto driver_swap = [&] { driver(display, drawable); };
    const auto session = session_of(display, drawable);
    settle_offscreen();
    if (!session) advice::note_frame(advice::Frame::in_mono_window);
    if (!session || !swap_in_stereo(*session, display, driver_swap)) driver_swap();
}

void swap_part(Driver<void(Display*, GLXDrawable, int, int, int, int)> driver, Display* display,
               GLXDrawable drawable, int x, int y, int width, int height) {
    const auto session = session_of(display, drawable);
    if (!session || !copy_sub_buffer(*session, {x, y, width, height})) {
        driver(display, drawable, x, y, width, height);
    }
}

/// It comes before drawing with X, or a change of SGI's eye, so in a mono window it ends no frame.
void wait_for_gl(Driver<void()> driver) {
    if (Dispatcher* dispatcher = Dispatcher::ready()) dispatcher->show_front(Completion::finish);
    driver();
}

void set_swap_interval(Driver<void(Display*, GLXDrawable, int)> driver, Display* display,
                       GLXDrawable drawable, int interval) {
    driver(display, drawable, interval);
    if (display) server_of(display)->drawables.set_swap_interval(drawable, interval);
}

Count swap_at_refresh(Driver<Count(Display*, GLXDrawable, Count, Count, Count)> driver,
                      Display* display, GLXDrawable drawable, Count refresh, Count divisor,
                      Count remainder) {
    const auto session = session_of(display, drawable);
    if (!session) return driver(display, drawable, refresh, divisor, remainder);
    // A swap takes effect at the refresh after the one that it is made in.
    Count ignored = 0;
    const Count earlier = divisor > 0 ? (remainder + divisor - 1) % divisor : remainder;
    if (!glx::WaitForMscOML(display, drawable, std::max<Count>(refresh - 1, 0), divisor, earlier,
                            &ignored, &ignored, &ignored)) {
        return -1;
    }
    const auto driver_swap = [&] { glx::SwapBuffers(display, drawable); };
    return swap_in_stereo(*session, display, driver_swap)
               ? session->swaps()
               : driver(display, drawable, refresh, divisor, remainder);
}

Bool wait_for_swap(Driver<Bool(Display*, GLXDrawable, Count, Count*, Count*, Count*)> driver,
                   Display* display, GLXDrawable drawable, Count target, Count* time,
                   Count* refreshes, Count* swaps) {
    const auto session = session_of(display, drawable);
    if (!session) return driver(display, drawable, target, time, refreshes, swaps);
    session->wait_until_shown();
    driver(display, drawable, 0, time, refreshes, swaps);  // For all swaps that it has been given.
    return get_counters(glx::GetSyncValuesOML, display, drawable, time, refreshes, swaps);
}

Bool get_counters(Driver<Bool(Display*, GLXDrawable, Count*, Count*, Count*)> driver,
                  Display* display, GLXDrawable drawable, Count* time, Count* refreshes,
                  Count* swaps) {
    if (!driver(display, drawable, time, refreshes, swaps)) return False;
    if (const auto session = session_of(display, drawable)) *swaps = session->swaps();
    return True;
}

}  // namespace stereoshim::hooks
