#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "platform/frontend/x11/xlib_drawing.hpp"
#include "platform/wsi/x11/libraries.hpp"
#include "shim/present/window_sink.hpp"
#include "shim/tracking/drawable.hpp"

namespace stereoshim::x11 {

/// The visual of a window; empty if the drawable is none. It raises no X error.
std::optional<VisualID> visual_of_window(Display* display, XID drawable);

/// Knows a window's size without a round trip for each frame. It asks the server only after the
/// presenter has heard of a change, after a new viewport, and after a pause.
class StereoWindow : public Drawable {
public:
    StereoWindow(const std::string& server_name, Window window, std::shared_ptr<WindowSink> sink)
        : window_(window), sink_(std::move(sink)) {
        catch_xlib_drawing(server_name, window, sink_);
    }

    std::optional<Size> size() override;
    bool may_have_been_resized(const Rect& viewport) override;
    [[nodiscard]] bool is_destroyed() const override { return sink_->window_is_destroyed(); }

private:
    const Window window_;
    const std::shared_ptr<WindowSink> sink_;

    std::mutex mutex_;
    std::optional<Size> size_;
    std::optional<std::uint64_t> known_at_change_;  ///< Empty if the size is in doubt.
    Instant last_use_;
    std::vector<Rect> viewports_;  ///< That the program has set at this size.
};

}  // namespace stereoshim::x11
