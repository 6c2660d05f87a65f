#include "platform/wsi/x11/desktop.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <thread>
#include <utility>

#include "platform/wsi/x11/desktop_link.hpp"
#include "platform/wsi/x11/monitors.hpp"
#include "platform/wsi/x11/neighbours.hpp"
#include "platform/wsi/x11/program_window.hpp"
#include "platform/wsi/x11/xlib_internals.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::x11 {

void XDesktop::connect() {
    if (connection_) return;
    events_.connect(&connection_.emplace(display_name_));
    key_grabs_.connect(*connection_);
}

std::unique_ptr<ProgramWindow> XDesktop::open(WindowId window) {
    connect();
    return adopt_program_window(*this, window);
}

std::unique_ptr<DesktopLink> XDesktop::link_to_whole_desktop(const Settings* to_start_with) {
    return open_desktop_link(*this, to_start_with);
}

void XDesktop::wait(Deadline deadline) {
    awaited_blank.reset();
    if (connection_) xcb::flush(connection_->get());
    deadline = events_.read().has_events ? Clock::now() : earlier(deadline, key_grabs_.next_look());

    std::vector<pollfd> sources{{wake_signal_.descriptor(), POLLIN, 0},
                                {connection_ ? connection_->socket() : -1, POLLIN, 0}};
    for (const posix::Descriptor* source : watched_) sources.push_back({source->get(), POLLIN, 0});
    const std::chrono::nanoseconds left = std::max(deadline.value_or(Instant()) - Clock::now(), {});
    const timespec span{static_cast<time_t>(left.count() / std::nano::den),
                        static_cast<long>(left.count() % std::nano::den)};
    if (sources[0].fd >= 0)
        ppoll(sources.data(), sources.size(), deadline ? &span : nullptr, nullptr);

    if (!wake_signal_.clear()) {
        // It is closing one after another. Were we to close ours now, a number could become the
        // program's between our check and our call.
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        throw std::runtime_error("the program has closed our descriptors");
    }
    if (connection_ && connection_->is_lost())
        throw std::runtime_error("our connection to the X server is lost");
}

std::uint64_t XDesktop::count_changes() {
    const EventQueue::State state = events_.read();
    if (state.has_events) wake();  // The presenter watches a socket that we may have emptied.
    return state.changes;
}

std::uint64_t XDesktop::dispatch_changes() {
    const bool is_key_released = key_grabs_.is_released();
    const EventQueue::Batch batch = events_.take();
    for (const auto& event : batch.events) dispatch(*event);
    if (is_key_released) key_grabs_.forget_held_key();
    return batch.changes;
}

void XDesktop::disconnect() {
    if (gl_display_ && !connection_->is_lost()) xlib::CloseDisplay(gl_display_);
    gl_display_ = nullptr;
    events_.connect(nullptr);
    connection_.reset();
}

Display* XDesktop::gl_display() {
    if (!gl_display_ && load_glx()) {
        gl_display_ = xlib::OpenDisplay(display_name_.c_str());
        if (gl_display_) keep_errors_from_program(gl_display_);
    }
    return gl_display_;
}

const std::vector<Monitor>& XDesktop::monitors(int screen) {
    const auto [entry, is_new] = monitors_.try_emplace(screen);
    if (is_new) entry->second = watch_monitors(*connection_, screen);
    return entry->second;
}

DesktopKind XDesktop::kind(int screen) {
    const auto compositor = xcb::get_selection_owner(
        connection_->get(), atom_named(*connection_, "_NET_WM_CM_S" + to_text(screen)));
    // Before version 23.1, Xwayland had no extension of its name, but named its monitors so.
    const auto is_xwaylands = [](const Monitor& monitor) {
        return monitor.name.starts_with("XWAYLAND");
    };
    return {.is_composited = compositor && compositor->owner != XCB_NONE,
            .is_wayland =
                has_extension("XWAYLAND") || std::ranges::any_of(monitors(screen), is_xwaylands),
            .is_remote = !connection_->is_local(),
            .lets_windows_be_read =
                std::ranges::all_of(std::array{"Composite", "DAMAGE", "MIT-SHM", "SHAPE", "XFIXES"},
                                    [this](const char* name) { return has_extension(name); })};
}

void XDesktop::listen_to_root(int screen, std::uint32_t events) {
    root_events_[screen] |= events;
    xcb::change_window_attributes(connection_->get(), connection_->screen(screen).root,
                                  XCB_CW_EVENT_MASK, &root_events_[screen]);
}

bool XDesktop::has_extension(std::string_view name) const {
    const auto extension = xcb::query_extension(connection_->get(), name.size(), name.data());
    return extension && extension->present;
}

void XDesktop::dispatch(const xcb_generic_event_t& event) {
    if (is_news_of_monitors(*connection_, event)) monitors_.clear();
    key_grabs_.note(event);
    for (Listener* listener : listeners_) listener->note(event);
}

}  // namespace stereoshim::x11
