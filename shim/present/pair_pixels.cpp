#include "shim/present/pair_pixels.hpp"

#include <algorithm>

namespace stereoshim {

void PairPixels::read(ImageOps& ops, const EyePair& pair) {
    if (pair.drawn) pair.drawn->wait();
    const auto read_eye = [&](const Image& image, Bitmap& bitmap) {
        if (bitmap.size() != image.size()) bitmap = Bitmap(image.size());
        const auto lock = ops.group()->objects().lock_renaming();
        ops.read(image, whole(image.size()), rgba_bytes, bitmap.pixels().top_row);
    };
    is_one_image_ = pair.left == pair.right;
    read_eye(*pair.left, bottom_up_[left_eye]);
    if (!is_one_image_) read_eye(*pair.right, bottom_up_[right_eye]);

    eyes_differ_.reset();
    if (is_one_image_ || pair.drawn_apart) eyes_differ_ = !is_one_image_;
}

std::array<ConstPixels, 2> PairPixels::eyes() const {
    return {bottom_up_[left_eye].view().flipped(),
            bottom_up_[is_one_image_ ? left_eye : right_eye].view().flipped()};
}

bool PairPixels::eyes_differ() const {
    if (!eyes_differ_) {
        const auto pixels_of = [&](Eye eye) {
            return reinterpret_cast<const Pixel*>(bottom_up_[eye].view().top_row);
        };
        eyes_differ_ = !std::equal(pixels_of(left_eye), pixels_of(left_eye) + size().area(),
                                   pixels_of(right_eye), [](Pixel left, Pixel right) {
                                       return (left | opaque_black) == (right | opaque_black);
                                   });
    }
    return *eyes_differ_;
}

}  // namespace stereoshim
