#include "platform/frontend/x11/stereo_window.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim::x11 {

std::optional<VisualID> visual_of_window(Display* display, XID drawable) {
    const auto reply = xcb::get_window_attributes(xlib::GetXCBConnection(display), drawable);
    return reply ? std::optional<VisualID>(reply->visual) : std::nullopt;
}

std::optional<Size> StereoWindow::size() {
    auto* display = static_cast<Display*>(const_cast<void*>(connection.load()));
    if (!display) return std::nullopt;

    const std::lock_guard lock(mutex_);
    const Instant now = Clock::now();
    const bool has_paused = now - std::exchange(last_use_, now) > Seconds(0.5);
    const std::optional<std::uint64_t> change = sink_->count_changes();
    if (change && change == known_at_change_ && !has_paused) return size_;

    // On the program's connection, so that a resize which it has not sent yet comes first.
    const auto reply = xcb::get_geometry(xlib::GetXCBConnection(display), window_);
    const auto size = reply ? std::optional<Size>({reply->width, reply->height}) : std::nullopt;
    if (std::exchange(size_, size) != size) viewports_.clear();
    known_at_change_ = change;
    return size_;
}

bool StereoWindow::may_have_been_resized(const Rect& viewport) {
    const std::lock_guard lock(mutex_);
    if (viewport.size() == size_) return false;
    if (std::ranges::count(viewports_, viewport) > 0)
        return sink_->count_changes() != known_at_change_;
    constexpr std::size_t most_remembered = 256;
    if (viewports_.size() == most_remembered) viewports_.clear();
    viewports_.push_back(viewport);
    known_at_change_.reset();
    return true;
}

}  // namespace stereoshim::x11
