#include "shim/present/pair_pixels.hpp"

#include <algorithm>

#include "shim/capture/snapshot_file.hpp"
#include "shim/layout/still.hpp"

namespace stereoshim {

PairPixels PairPixels::of(const EyePair& pair) {
    PairPixels pixels;
    work_in(pair.left->group(), [&](ImageOps& ops) { pixels.read(ops, pair); });
    return pixels;
}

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

Size PairPixels::true_size(SourceAspect aspect) const {
    return aspect == SourceAspect::full ? size() : unsqueezed_.value_or(size());
}

void PairPixels::save(const std::filesystem::path& path, const Settings& settings) const {
    const Size wanted = true_size(settings.source_aspect);
    if (wanted == size()) return save_snapshot(path, eyes(), settings);
    const auto [left, right] = eyes();
    save_snapshot(path, {scaled(left, wanted).view(), scaled(right, wanted).view()}, settings);
}

bool PairPixels::eyes_differ() const {
    if (!eyes_differ_) {
        const auto pixels_of = [&](Eye eye) {
            return reinterpret_cast<const Pixel*>(bottom_up_[eye].view().top_row);
        };
        eyes_differ_ = !std::equal(pixels_of(left_eye), pixels_of(left_eye) + size().area(),
                                   pixels_of(right_eye), have_same_color);
    }
    return *eyes_differ_;
}

}  // namespace stereoshim
