#pragma once

#include "platform/desktop/code_strips.hpp"
#include "platform/desktop/desktop_eyes.hpp"
#include "platform/wsi/x11/plain_window.hpp"

namespace stereoshim::desktop {

/// Covers a monitor with the two eyes' views of it. Once it has gone, so has all that it did.
class LaidOutMonitor : x11::XDesktop::Listener {
public:
    /// Throws if the server cannot do it.
    LaidOutMonitor(x11::XDesktop& display, const Monitor& monitor, Programs& programs);
    ~LaidOutMonitor() override;

    [[nodiscard]] const Rect& area() const { return placement_.monitor; }
    void follow(const Settings& settings);
    /// Returns when to call it again.
    Deadline update();

private:
    void note(const xcb_generic_event_t& event) override;
    void stay_on_top();
    void show(const Region& parts_of_output);

    const Connection& connection_;
    const Placement placement_;
    const x11::OpaqueVisual visual_;
    x11::PlainWindow overlay_;
    std::unique_ptr<PixelOutput> output_;
    DesktopEyes eyes_;
    Layout layout_;
    std::optional<CodeStrips> strips_;
    Region outdated_;  ///< Of the overlay, in its own coordinates.
    Instant next_frame_;
    xcb_window_t rival_ = XCB_NONE;  ///< The window that we last rose above.
    int quick_returns_ = 0;          ///< Of that one, in a row.
    Instant last_rise_;
};

}  // namespace stereoshim::desktop
