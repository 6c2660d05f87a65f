#pragma once

#include "platform/desktop/layer.hpp"
#include "platform/desktop/reply.hpp"
#include "platform/wsi/x11/desktop.hpp"

namespace stereoshim::desktop {

/// The real cursor's shape and place. It hides the real one while that is on our monitor.
class DrawnCursor : x11::XDesktop::Listener {
public:
    DrawnCursor(x11::XDesktop& display, const Rect& monitor);
    ~DrawnCursor() override { hide_real(false); }

    /// A pointer that a program has moved sends no event, so we also look now and then.
    [[nodiscard]] Instant next_look() const { return next_look_; }
    Region take_changes();
    /// Empty while there is none.
    [[nodiscard]] std::optional<Layer> layer() const;

private:
    void note(const xcb_generic_event_t& event) override;
    void hide_real(bool hidden);

    const Connection& connection_;
    const Rect monitor_;
    Allocated<xcb_xfixes_get_cursor_image_reply_t> image_;
    Rect area_;
    Instant next_look_;
    bool shape_is_stale_ = true;
    bool hides_real_ = false;
};

}  // namespace stereoshim::desktop
