#include "shim/hooks/offscreen.hpp"

#include "shim/session/dispatcher.hpp"
#include "shim/session/stereo_drawable.hpp"

namespace stereoshim::hooks {

GLboolean read_last_drawn(Driver<GLboolean(GLboolean, GLsizei, GLsizei, void*)> /*no_driver*/,
                          GLboolean is_right_eye, GLsizei width, GLsizei height, void* pixels) {
    Dispatcher* dispatcher = Dispatcher::ready();
    const auto drawable = dispatcher ? dispatcher->drawable() : nullptr;
    if (!drawable) return GL_FALSE;
    const auto half = drawable->half_seen_by(is_right_eye ? right_eye : left_eye);
    StandIn& stand_in = *(half ? half : drawable->session())->stand_in();
    const bool is_front = stand_in.front_was_drawn_last();
    if (!stand_in.is_used() || (!half && !is_front)) return GL_FALSE;

    const Buffer buffer = is_right_eye && !half ? front_right : is_front ? front_left : back_left;
    dispatcher->context().work([&](ImageOps& ops) {
        const ImageRef image = stand_in.for_reading(ops, buffer, Reading::resolved_color).color;
        Bitmap all(image->size());
        ops.read(*image, whole(all.size()), rgba_bytes, all.pixels().top_row);
        const Pixels wanted{static_cast<std::uint8_t*>(pixels), {width, height}, 4 * width};
        const Rect common = intersection(whole(all.size()), whole(wanted.size));
        copy_rows(all.view().part(common), wanted.part(common));
    });
    return GL_TRUE;
}

}  // namespace stereoshim::hooks
