#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "platform/wsi/x11/mark_pixmaps.hpp"
#include "shim/hooks/entry_point.hpp"
#include "shim/present/window_sink.hpp"

/// Lines and text that a program draws on a stereo window with Xlib. The window itself may be
/// covered or laid out anew, so they go to pixmaps, from which the presenter puts them in both
/// eyes.
namespace stereoshim::x11 {

/// For as long as the sink lasts.
void catch_xlib_drawing(const std::string& server_name, Window window,
                        const std::shared_ptr<WindowSink>& sink);

/// Where one call of the program's draws. When it ends, it tells the presenter.
class XlibTargets {
public:
    XlibTargets(Display* display, XID drawable);
    XlibTargets(const XlibTargets&) = delete;
    XlibTargets& operator=(const XlibTargets&) = delete;
    ~XlibTargets();

    /// They are all drawn in alike. There is at least one.
    [[nodiscard]] std::span<const XID> all() const { return std::span(targets_).first(count_); }

private:
    Display* display_;
    std::array<XID, 3> targets_;
    std::size_t count_ = 1;
    std::optional<XEvent> news_;
};

}  // namespace stereoshim::x11

namespace stereoshim::hooks {

template <class Result, class... Args>
Result draw_with_xlib(Driver<Result(Display*, XID, Args...)> driver, Display* display, XID drawable,
                      std::type_identity_t<Args>... args) {
    const x11::XlibTargets targets(display, drawable);
    for (const XID target : targets.all().subspan(1)) driver(display, target, args...);
    return driver(display, targets.all().front(), args...);
}

}  // namespace stereoshim::hooks
