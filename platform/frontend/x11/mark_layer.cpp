#include "platform/frontend/x11/mark_layer.hpp"

#include <algorithm>
#include <utility>

#include "platform/wsi/x11/xlib_internals.hpp"

namespace stereoshim::x11 {
namespace {

/// 0 if there is no such drawable.
unsigned depth_of(Display* display, XID drawable) {
    Window root = None;
    int place = 0;
    unsigned length = 0;
    unsigned depth = 0;
    const Status exists = xlib::GetGeometry(display, drawable, &root, &place, &place, &length,
                                            &length, &length, &depth);
    return exists ? depth : 0;
}

}  // namespace

std::optional<MarksNews> MarkLayer::prepare(Window window, const WindowSink::Underlay& underlay) {
    const auto frame = static_cast<std::uint32_t>(underlay.frame);
    const bool is_new = news_.size != underlay.window;
    if (is_new) allocate(window, underlay.window);
    if (!exists_) return std::nullopt;
    if (std::exchange(news_.frame, frame) != frame || is_new) wipe(whole(news_.size));
    return news_;
}

std::optional<MarksNews> MarkLayer::erase(const Rect& area, const WindowSink::Underlay& underlay) {
    if (!exists_ || news_.frame != static_cast<std::uint32_t>(underlay.frame)) return std::nullopt;
    wipe(intersection(area, whole(news_.size)));
    return news_;
}

void MarkLayer::free() {
    if (!std::exchange(exists_, false)) return;
    for (const Pixmap pixmap : news_.pixmaps) xlib::FreePixmap(display_, pixmap);
}

void MarkLayer::allocate(Window window, Size size) {
    const ErrorTrap trap(display_);
    free();
    news_.size = size;
    atom_ = xlib::InternAtom(display_, marks_atom_name.data(), False);
    const unsigned depth = depth_of(display_, window);
    if (depth != 24 && depth != 32) return;
    for (xcb_pixmap_t& pixmap : news_.pixmaps)
        pixmap = xlib::CreatePixmap(display_, window, size.width, size.height, depth);
    exists_ = true;
    const auto was_refused = [this](Pixmap pixmap) { return depth_of(display_, pixmap) == 0; };
    if (std::ranges::any_of(news_.pixmaps, was_refused)) free();
}

void MarkLayer::wipe(const Rect& area) const {
    for (const auto& [pixmap, function] :
         {std::pair(news_.pixmaps[0], GXclear), std::pair(news_.pixmaps[1], GXset)}) {
        XGCValues values{};
        values.function = function;
        GC pen = xlib::CreateGC(display_, pixmap, GCFunction, &values);
        if (!pen) throw std::bad_alloc();
        xlib::FillRectangle(display_, pixmap, pen, area.x, area.y, area.width, area.height);
        xlib::FreeGC(display_, pen);
    }
}

}  // namespace stereoshim::x11
