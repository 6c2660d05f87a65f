#include "shim/present/lent_picture.hpp"

#include <algorithm>

#include "shim/images/image_rows.hpp"
#include "shim/layout/memory_composer.hpp"

namespace stereoshim {
namespace {

bool differ(EyeRows& left, EyeRows& right) {
    const auto [width, height] = left.size();
    for (int y = 0; y < height; ++y) {
        const Pixel* row = left.row(y);
        if (!std::equal(row, row + width, right.row(y), have_same_color)) return true;
    }
    return false;
}

}  // namespace

void LentPicture::draw(const ImageOps& ops, const EyePair& pair) {
    if (pair.drawn) pair.drawn->wait();
    ImageRows left(*pair.left, ops.capabilities());
    ImageRows right(*pair.right, ops.capabilities());
    const bool is_plain = plan.for_equal_eyes &&
                          (pair.left == pair.right || !(pair.drawn_apart || differ(left, right)));
    compose_rows(is_plain ? *plan.for_equal_eyes : plan.layouts.front(), {&left, &right}, pixels,
                 pair.left->format().alpha_is_padding ? ChannelOrder::bgr : ChannelOrder::bgra, 0,
                 pixels.size.height);
    is_drawn = true;
}

void LentPicture::draw(const PairPixels& pair) {
    if (pair.is_empty()) return;
    const bool is_plain = plan.for_equal_eyes && !pair.eyes_differ();
    compose(is_plain ? *plan.for_equal_eyes : plan.layouts.front(), pair.eyes(), pixels,
            ChannelOrder::bgra);
    is_drawn = true;
}

}  // namespace stereoshim
