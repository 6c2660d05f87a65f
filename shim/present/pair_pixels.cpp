#include "shim/present/pair_pixels.hpp"

#include <algorithm>

#include "shim/capture/stereo_file.hpp"
#include "shim/layout/memory_composer.hpp"

namespace stereoshim {

void PairPixels::read(ImageOps& ops, const EyePair& pair) {
    if (pair.drawn) pair.drawn->wait();
    const auto read_eye = [&](const Image& image, Bitmap& bitmap) {
        if (bitmap.size() != image.size()) bitmap = Bitmap(image.size());
        const auto lock = ops.group()->objects().lock_renaming();
        ops.read(image, whole(image.size()), rgba_bytes, bitmap.pixels().top_row);
    };
    unsqueezed_ = pair.unsqueezed;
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

void PairPixels::add(const WindowMarks& marks) {
    marks.apply_to(bottom_up_[left_eye].pixels().flipped());
    if (!is_one_image_) marks.apply_to(bottom_up_[right_eye].pixels().flipped());
}

void PairPixels::save(const std::filesystem::path& path, SourceAspect aspect) const {
    const auto [left, right] = eyes();
    if (!unsqueezed_ || aspect == SourceAspect::full) return save_pair(path, left, right);
    const auto stretched = [this](const ConstPixels& eye) {
        Bitmap picture(*unsqueezed_);
        compose(plain_layout(picture.size()), {eye, eye}, picture.pixels());
        return picture;
    };
    save_pair(path, stretched(left).view(), stretched(right).view());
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
