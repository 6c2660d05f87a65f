#include "platform/desktop/pixmap_reader.hpp"

#include <xcb/composite.h>

namespace stereoshim::desktop {
namespace {

pixman_format_code_t format_for(int depth, bool has_alpha) {
    switch (depth) {
        case 8: return PIXMAN_r3g3b2;  // Its true colours are in a map, but its shapes show.
        case 15: return PIXMAN_x1r5g5b5;
        case 16: return PIXMAN_r5g6b5;
        case 30: return PIXMAN_x2r10g10b10;
        default: return has_alpha ? PIXMAN_a8r8g8b8 : PIXMAN_x8r8g8b8;
    }
}

}  // namespace

void PixmapReader::read(xcb_window_t window, Point corner, const Region& part, bool has_alpha,
                        const std::function<void(const Layer&)>& use) const {
    if (part.empty()) return;
    const xcb_pixmap_t pixmap = connection_.new_id();
    xcb_composite_name_window_pixmap(connection_.get(), window, pixmap);
    for (const Rect& area : part.few_rectangles()) {
        const auto image = ask(connection_, xcb_shm_get_image, xcb_shm_get_image_reply, pixmap,
                               area.x - corner.x, area.y - corner.y, area.width, area.height, ~0U,
                               XCB_IMAGE_FORMAT_Z_PIXMAP, segment_.id(), 0);
        if (!image) break;
        use({{segment_.bytes(), area.size(), image->size / area.height},
             {area.x, area.y},
             format_for(image->depth, has_alpha)});
    }
    xcb_free_pixmap(connection_.get(), pixmap);
}

}  // namespace stereoshim::desktop
