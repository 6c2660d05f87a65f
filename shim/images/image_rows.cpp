#include "shim/images/image_rows.hpp"

#include <algorithm>

namespace stereoshim {

ImageRows::ImageRows(const Image& image, const gl::Capabilities& capabilities)
    : image_(image),
      band_height_(std::max(32768 / image.size().width, 4)),
      ops_(image.group(), capabilities) {
    const auto lock = image.group()->objects().lock_renaming();
    ops_.mount(state_, GL_READ_FRAMEBUFFER, image);
    state_.use_plain_pixels(capabilities);
    framebuffer_ = gl::integer(GL_READ_FRAMEBUFFER_BINDING);
}

ImageRows::~ImageRows() { gl::BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_); }

const Pixel* ImageRows::row(int y) {
    // An interlaced output wants only every other row.
    const bool skips_rows = y == asked_[0] + 2 && y == asked_[1] + 4;
    asked_ = {y, asked_[0]};

    const int number = y / band_height_;
    const int end = std::min((number + 1) * band_height_, size().height);
    Band& band = bands_[number % 2];
    const auto place_of = [&](int row) {
        return &band.bottom_up[Size{size().width, end - 1 - row}.area()];
    };
    if (band.number == number) return place_of(y);

    band.bottom_up.resize(Size{size().width, band_height_}.area());
    band.number = skips_rows ? -1 : number;
    const int rows = skips_rows ? 1 : end - number * band_height_;
    const int lowest = skips_rows ? y : end - 1;
    const Rect area = image_.in_storage({0, size().height - 1 - lowest, size().width, rows});
    gl::BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    gl::ReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE,
                   place_of(lowest));
    return place_of(y);
}

}  // namespace stereoshim
