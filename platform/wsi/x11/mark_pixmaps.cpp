#include "platform/wsi/x11/mark_pixmaps.hpp"

#include "shim/layout/row_kernels.hpp"

namespace stereoshim::x11 {

XEvent MarksNews::to_event(Window window, xcb_atom_t type) const {
    XEvent event{};
    event.xclient = {.type = ClientMessage,
                     .serial = 0,
                     .send_event = True,
                     .display = nullptr,
                     .window = window,
                     .message_type = type,
                     .format = 32,
                     .data = {}};
    const std::array<std::uint32_t, 5> data{frame, pixmaps[0], pixmaps[1],
                                            static_cast<std::uint32_t>(size.width),
                                            static_cast<std::uint32_t>(size.height)};
    std::ranges::copy(data, event.xclient.data.l);
    return event;
}

std::optional<MarksNews> MarksNews::in(const xcb_generic_event_t& event, xcb_window_t window,
                                       xcb_atom_t type) {
    const auto& message = as<xcb_client_message_event_t>(event);
    if (type_of(event) != XCB_CLIENT_MESSAGE || message.window != window || message.type != type)
        return std::nullopt;
    const auto [frame, black, white, width, height] = message.data.data32;
    return MarksNews{frame,
                     {black, white},
                     {static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height)}};
}

std::optional<WindowMarks> read_marks(xcb_connection_t* connection, const MarksNews& news) {
    const auto [width, height] = news.size;
    std::array<Allocated<xcb_get_image_reply_t>, 2> images;
    std::array<ConstPixels, 2> pixels;
    for (const int index : {0, 1}) {
        images[index] = xcb::get_image(connection, XCB_IMAGE_FORMAT_Z_PIXMAP, news.pixmaps[index],
                                       0, 0, width, height, ~0U);
        if (!images[index] || images[index]->length != news.size.area()) return std::nullopt;
        const Pixels bgra{xcb::get_image_data(images[index].get()), news.size, 4 * width};
        for (int y = 0; y < bgra.size.height; ++y) {
            auto* row = reinterpret_cast<Pixel*>(bgra.row(y));
            rows::swap_red_and_blue(row, bgra.size.width, 0, row);
        }
        pixels[index] = {bgra.top_row, bgra.size, bgra.stride};
    }
    return WindowMarks(pixels[0], pixels[1]);
}

}  // namespace stereoshim::x11
