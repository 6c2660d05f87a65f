#include "platform/desktop/drawn_cursor.hpp"

#include "platform/desktop/raw_input.hpp"

namespace stereoshim::desktop {

DrawnCursor::DrawnCursor(x11::XDesktop& display, const Rect& monitor)
    : Listener(display), connection_(display.connection()), monitor_(monitor) {
    xcb_xfixes_select_cursor_input(connection_.get(), connection_.default_root(),
                                   XCB_XFIXES_CURSOR_NOTIFY_MASK_DISPLAY_CURSOR);
}

void DrawnCursor::note(const xcb_generic_event_t& event) {
    const int first = xcb_get_extension_data(connection_.get(), &xcb_xfixes_id)->first_event;
    shape_is_stale_ |= x11::type_of(event) == first + XCB_XFIXES_CURSOR_NOTIFY;
    if (shape_is_stale_ || is_raw_input(connection_, event)) next_look_ = {};
}

Region DrawnCursor::take_changes() {
    if (Clock::now() < next_look_) return {};
    next_look_ = after(Clock::now(), Seconds(0.35));
    const bool has_new_shape = std::exchange(shape_is_stale_, false);
    if (has_new_shape)
        image_ = ask(connection_, xcb_xfixes_get_cursor_image, xcb_xfixes_get_cursor_image_reply);
    const auto pointer = x11::xcb::query_pointer(connection_.get(), connection_.default_root());
    const bool is_here = image_ && pointer && pointer->same_screen &&
                         monitor_.contains({pointer->root_x, pointer->root_y, 1, 1});
    hide_real(is_here);
    const Rect before = std::exchange(
        area_, is_here ? Rect{pointer->root_x - image_->xhot, pointer->root_y - image_->yhot,
                              image_->width, image_->height}
                       : Rect());
    if (before == area_ && !has_new_shape) return {};
    Region changed = before;
    changed |= area_;
    return changed;
}

std::optional<Layer> DrawnCursor::layer() const {
    if (area_.empty()) return std::nullopt;
    auto* pixels =
        reinterpret_cast<std::uint8_t*>(xcb_xfixes_get_cursor_image_cursor_image(image_.get()));
    return Layer({pixels, area_.size(), 4 * area_.width}, {area_.x, area_.y}, PIXMAN_a8r8g8b8);
}

void DrawnCursor::hide_real(bool hidden) {
    if (std::exchange(hides_real_, hidden) == hidden) return;
    (hidden ? xcb_xfixes_hide_cursor : xcb_xfixes_show_cursor)(connection_.get(),
                                                               connection_.default_root());
}

}  // namespace stereoshim::desktop
