#include "platform/wsi/x11/font_glyphs.hpp"

#include <array>
#include <stdexcept>

#include "platform/wsi/x11/connection.hpp"
#include "shim/host/process.hpp"

namespace stereoshim::x11 {
namespace {

/// Has the server draw a letter on a bitmap of its size. The connection's end frees what it makes.
std::vector<bool> ink_of(const Connection& connection, xcb_font_t font, xcb_char2b_t letter,
                         const Rect& box) {
    xcb_connection_t* server = connection.get();
    const xcb_pixmap_t bitmap = connection.new_id();
    xcb::create_pixmap(server, 1, bitmap, connection.screen(0).root, box.width, box.height);
    const auto pen = [&](std::uint32_t ink) {
        const xcb_gcontext_t id = connection.new_id();
        const std::array<std::uint32_t, 3> values{ink, 0, font};
        xcb::create_gc(server, id, bitmap, XCB_GC_FOREGROUND | XCB_GC_BACKGROUND | XCB_GC_FONT,
                       values.data());
        return id;
    };
    const xcb_rectangle_t all{0, 0, static_cast<std::uint16_t>(box.width),
                              static_cast<std::uint16_t>(box.height)};
    xcb::poly_fill_rectangle(server, bitmap, pen(0), 1, &all);
    xcb::image_text_16(server, 1, bitmap, pen(1), -box.x, -box.y, &letter);
    const auto image =
        xcb::get_image(server, XCB_IMAGE_FORMAT_XY_PIXMAP, bitmap, 0, 0, all.width, all.height, 1);
    if (!image) throw std::runtime_error("the X server does not draw that font");

    const std::uint8_t* bits = xcb::get_image_data(image.get());
    const int stride = 4 * image->length / box.height;
    const bool low_bit_first =
        connection.setup().bitmap_format_bit_order == XCB_IMAGE_ORDER_LSB_FIRST;
    std::vector<bool> ink;
    for (int y = 0; y < box.height; ++y) {
        for (int x = 0; x < box.width; ++x)
            ink.push_back(bits[y * stride + x / 8] >> (low_bit_first ? x % 8 : 7 - x % 8) & 1);
    }
    return ink;
}

}  // namespace

std::vector<Glyph> read_glyphs(xcb_font_t font, int first, int count) {
    const std::string display = process::variable("DISPLAY");
    if (display.empty()) throw std::runtime_error("there is no X server to take the font from");
    const Connection connection(display);
    std::vector<Glyph> glyphs;
    for (int code = first; code < first + count; ++code) {
        const xcb_char2b_t letter{static_cast<std::uint8_t>(code >> 8),
                                  static_cast<std::uint8_t>(code)};
        const auto extents = xcb::query_text_extents(connection.get(), font, 1, &letter);
        if (!extents)
            throw std::runtime_error(
                "the X server does not know that font yet; call XSync after loading it");
        const Rect box{extents->overall_left, -extents->overall_ascent,
                       extents->overall_right - extents->overall_left,
                       extents->overall_ascent + extents->overall_descent};
        glyphs.push_back(box.empty() ? Glyph{{}, extents->overall_width, {}}
                                     : Glyph{box, extents->overall_width,
                                             ink_of(connection, font, letter, box)});
    }
    return glyphs;
}

}  // namespace stereoshim::x11
