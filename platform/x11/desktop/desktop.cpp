#include "platform/x11/desktop/desktop.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "platform/x11/desktop/monitors.hpp"
#include "platform/x11/desktop/program_window.hpp"
#include "platform/x11/xlib_internals.hpp"

namespace stereoshim::x11 {

XDesktop::XDesktop(std::string display_name)
    : display_name_(std::move(display_name)),
      wake_signal_(checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd")) {}

std::unique_ptr<ProgramWindow> XDesktop::open(WindowId window) {
    if (!display_) {
        display_ = xlib::OpenDisplay(display_name_.c_str());
        if (!display_) {
            throw std::runtime_error("cannot open a second connection to " + display_name_);
        }
        keep_errors_from_program(display_);  // The program may destroy a window at any moment.
        key_grabs_.connect(display_);
    }
    return adopt_program_window(*this, window);
}

void XDesktop::wait(Deadline deadline) {
    awaited_blank.reset();
    poll_until(Clock::now());
    const bool is_key_released = key_grabs_.is_released();
    const bool any_events = dispatch_events();
    if (is_key_released) key_grabs_.forget_held_key();
    if (!any_events) {
        poll_until(earlier(deadline, key_grabs_.next_look()));
        dispatch_events();
    }
    eventfd_t ignored = 0;
    eventfd_read(wake_signal_.get(), &ignored);
}

void XDesktop::wake() { eventfd_write(wake_signal_.get(), 1); }

void XDesktop::disconnect() {
    if (display_) xlib::CloseDisplay(std::exchange(display_, nullptr));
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

void XDesktop::poll_until(Deadline deadline) {
    std::array<pollfd, 2> sources{
        {{wake_signal_.get(), POLLIN, 0},
         {display_ ? ConnectionNumber(display_) : -1, POLLIN | POLLRDHUP, 0}}};
    const std::chrono::nanoseconds left = std::max(deadline.value_or(Instant()) - Clock::now(), {});
    const timespec span{static_cast<time_t>(left.count() / std::nano::den),
                        static_cast<long>(left.count() % std::nano::den)};
    ppoll(sources.data(), sources.size(), deadline ? &span : nullptr, nullptr);
    // Xlib ends the process when it finds the server gone. That is for the program to find.
    while (sources[1].revents & ~POLLIN) pause();
}

bool XDesktop::dispatch_events() {
    bool any = false;
    for (XEvent event; display_ && xlib::Pending(display_) > 0; any = true) {
        xlib::NextEvent(display_, &event);
        // All else that we hear about a root window concerns its monitors.
        if (event.type != EnterNotify && event.type != LeaveNotify)
            monitors_.erase(event.xany.window);
        key_grabs_.note(event);
        for (Listener* listener : listeners_) listener->note(event);
    }
    for (Listener* listener : listeners_) any |= listener->collect();
    return any;
}

}  // namespace stereoshim::x11
