// The extension's entry points. No request reaches the X server.

#include "platform/frontend/glx/context_hooks.hpp"
#include "platform/frontend/glx/irix/X11/extensions/SGIStereo.h"
#include "platform/frontend/glx/offscreen.hpp"
#include "shim/host/advice.hpp"

namespace stereoshim::x11 {
namespace {

/// An offscreen context needs no X server, so there the display may be null.
template <class Call>
int answer_sgi_call(Display* display, int otherwise, const Call& call) noexcept try {
    const GuestScope scope;
    const bool has_stereo =
        current_offscreen() ||
        (display && server_of(display)->screens.grants_stereo(display, DefaultScreen(display)));
    return has_stereo ? call() : otherwise;
} catch (const std::exception& error) {
    log_once(error.what());
    return otherwise;
}

int answer_with_two(Display* display, std::array<int*, 2> places, std::array<int, 2> values) {
    return answer_sgi_call(display, False, [&] {
        for (const int index : {0, 1}) {
            if (places[index]) *places[index] = values[index];
        }
        return True;
    });
}

/// The program may have chosen its buffers while the window was still the driver's.
void rejoin_window() {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher) return;
    DefaultFramebuffer& framebuffer = dispatcher->framebuffer();
    const bool was_drivers = !framebuffer.is_in_use();
    const GLenum draw = gl::integer(GL_DRAW_BUFFER);
    const GLenum read = gl::integer(GL_READ_BUFFER);
    if (const auto offscreen = current_offscreen()) {
        dispatcher->leave();
        dispatcher->enter();
        dispatcher->bind(HostTracker::Binding{offscreen, offscreen});
    } else {
        hooks::enter_again_after_change();
    }
    if (!was_drivers || !framebuffer.draw().is_active()) return;

    const PixelFormat& format = framebuffer.draw().stand_in()->format();
    if (const auto selection = select_draw_buffer(draw, format)) framebuffer.select(*selection);
    if (const auto selection = select_read_buffer(read, format)) framebuffer.select(*selection);
}

}  // namespace
}  // namespace stereoshim::x11

using stereoshim::SplitScreen;
using stereoshim::x11::answer_sgi_call;

Bool XSGIStereoQueryExtension(Display* display, int* event_base, int* error_base) {
    return stereoshim::x11::answer_with_two(display, {event_base, error_base}, {0, 0});
}

Status XSGIStereoQueryVersion(Display* display, int* major_version, int* minor_version) {
    return stereoshim::x11::answer_with_two(display, {major_version, minor_version}, {1, 0});
}

int XSGIQueryStereoMode(Display* display, Window /*window*/) {
    return answer_sgi_call(display, X_STEREO_UNSUPPORTED, [] {
        const stereoshim::SgiMode mode = SplitScreen::mode();
        if (mode == stereoshim::SgiMode::off) stereoshim::advice::note_sgi_mode_found_off();
        return static_cast<int>(mode);
    });
}

/// The height and offset describe a video format, which here is the output's business.
Status XSGISetStereoMode(Display* display, Window /*window*/, unsigned short /*height*/,
                         unsigned short /*offset*/, int mode) {
    if (mode < STEREO_OFF || mode > STEREO_TOP) return False;
    return answer_sgi_call(display, False, [&] {
        SplitScreen::mode() = static_cast<stereoshim::SgiMode>(mode);
        return True;
    });
}

Status XSGISetStereoBuffer(Display* display, Window window, int buffer) {
    using namespace stereoshim;
    if (buffer < STEREO_BUFFER_NONE || buffer > STEREO_BUFFER_RIGHT) return False;
    return answer_sgi_call(display, False, [&] {
        const Eye eye = buffer == STEREO_BUFFER_RIGHT ? right_eye : left_eye;
        auto drawable = x11::current_offscreen();
        if (!drawable)
            drawable = x11::server_of(display)->drawables.find_or_adopt_mono(display, window);
        if (!drawable) return False;
        advice::note_request_for_stereo();
        drawable->select_half(eye);
        // The program believes that setmon has done this.
        if (eye == right_eye && SplitScreen::mode() == SgiMode::off)
            SplitScreen::mode() = SgiMode::top;
        x11::rejoin_window();
        return True;
    });
}
