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
    /// A call that has `erased` an area goes to the drawable alone, and takes the marks from there.
    XlibTargets(Display* display, XID drawable, const std::optional<Rect>& erased = std::nullopt);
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

/// Programs take a rubber band away with these too. A side of 0 reaches the window's edge.
inline int clear_area(Driver<int(Display*, XID, int, int, unsigned, unsigned, Bool)> driver,
                      Display* display, XID window, int x, int y, unsigned width, unsigned height,
                      Bool exposes) {
    const auto side = [](std::uint16_t length) { return length ? length : UINT16_MAX; };
    const x11::XlibTargets targets(display, window, Rect{x, y, side(width), side(height)});
    return driver(display, window, x, y, width, height, exposes);
}

inline int clear_window(Driver<int(Display*, XID)> driver, Display* display, XID window) {
    const x11::XlibTargets targets(display, window, Rect{0, 0, UINT16_MAX, UINT16_MAX});
    return driver(display, window);
}

inline int copy_area(
    Driver<int(Display*, XID, XID, GC, int, int, unsigned, unsigned, int, int)> driver,
    Display* display, XID from, XID to, GC gc, int from_x, int from_y, unsigned width,
    unsigned height, int x, int y) {
    const x11::XlibTargets targets(
        display, to,
        Rect{x, y, static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height)});
    return driver(display, from, to, gc, from_x, from_y, width, height, x, y);
}

}  // namespace stereoshim::hooks
