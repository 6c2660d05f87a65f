#include "platform/x11/desktop/desktop.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "platform/x11/desktop/monitors.hpp"
#include "platform/x11/desktop/window_surface.hpp"
#include "platform/x11/xlib_internals.hpp"

namespace stereoshim::x11 {

XDesktop::XDesktop(std::string display_name)
    : display_name_(std::move(display_name)), wake_signal_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (wake_signal_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
}

XDesktop::~XDesktop() { close(wake_signal_); }

std::unique_ptr<Surface> XDesktop::open(WindowId window) {
    if (!display_) {
        display_ = xlib::OpenDisplay(display_name_.c_str());
        if (!display_) {
            throw std::runtime_error("cannot open a second connection to " + display_name_);
        }
        keep_errors_from_program(display_);  // The program may destroy a window at any moment.
    }
    auto surface = std::make_unique<WindowSurface>(*this, window);
    surfaces_.insert(surface.get());
    return surface;
}

void XDesktop::wait() {
    const bool connected = display_ && !connection_lost_;
    if (connected && dispatch_events()) return;
    std::array<pollfd, 2> sources{
        {{wake_signal_, POLLIN, 0},
         {connected ? ConnectionNumber(display_) : -1, POLLIN | POLLRDHUP, 0}}};
    poll(sources.data(), sources.size(), -1);
    eventfd_t ignored = 0;
    eventfd_read(wake_signal_, &ignored);
    // Xlib ends the process when it finds the server gone. That is for the program to find.
    if (sources[1].revents & ~POLLIN) connection_lost_ = true;
    if (connected && !connection_lost_) dispatch_events();
}

void XDesktop::wake() { eventfd_write(wake_signal_, 1); }

void XDesktop::disconnect() {
    if (display_ && !connection_lost_) xlib::CloseDisplay(display_);
    display_ = nullptr;
}

const std::vector<Monitor>& XDesktop::monitors(Window root) {
    const auto [entry, is_new] = monitors_.try_emplace(root);
    if (is_new) {
        if (int ignored = 0; xlib::RRQueryExtension(display_, &ignored, &ignored)) {
            xlib::RRSelectInput(display_, root, RRScreenChangeNotifyMask | RRCrtcChangeNotifyMask);
        }
        entry->second = list_monitors(display_, root);
    }
    return entry->second;
}

bool XDesktop::dispatch_events() {
    bool any = false;
    for (XEvent event; xlib::Pending(display_) > 0; any = true) {
        xlib::NextEvent(display_, &event);
        // All that we hear about a root window concerns its monitors.
        monitors_.erase(event.xany.window);
        for (WindowSurface* surface : surfaces_) surface->note(event);
    }
    return any;
}

}  // namespace stereoshim::x11
